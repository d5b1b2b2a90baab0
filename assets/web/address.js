// The page's address: what a link to the game starts with, and what a link that was followed carries.
import { reply } from "./memory.js";

/** The page in the address bar, which is this one unless it is in a frame. Null if it is another site's. */
export function outermostPage() {
  try {
    return top?.location.href ? top : null;
  } catch {
    return null;
  }
}

/** The part of the address after `#`, with any escapes that a chat program added undone. */
export function fragment() {
  const escaped = (location.hash || outermostPage()?.location.hash || "").slice(1);
  try {
    return decodeURIComponent(escaped);
  } catch {
    return escaped;
  }
}

/**
 * Empty in another site's frame, unless the publisher has named an address. The frame's own would lead to one upload
 * with a save of its own, and the host's would not pass the fragment on.
 */
function linkAddress() {
  const named = document.querySelector('meta[name="blinkstep-address"]')?.getAttribute("content");
  const address = named || outermostPage()?.location.href || "";
  return address.split("#")[0].replace(/\?scripted$/, "");
}

export const addressImports = {
  page_address: () => reply(linkAddress()),
  page_fragment: () => reply(fragment()),
};
