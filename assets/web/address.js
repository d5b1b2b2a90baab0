// The page's address: what a link to the game starts with, and what a link that was followed carries.
import { read, reply } from "./memory.js";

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

/**
 * With no new entry in the history, and no `hashchange`.
 * @param {string} text
 */
function setFragment(text) {
  const page = location.hash ? window : (outermostPage() ?? window);
  const address = new URL(page.location.href);
  address.hash = encodeURI(text);
  try {
    page.history.replaceState(page.history.state, "", address);
  } catch {
    // A sandboxed frame may not change its address, and a reload then starts at the title.
  }
}

export const addressImports = {
  /** @param {number} text */
  page_set_fragment: (text) => setFragment(read(text)),
  page_address: () => reply(linkAddress()),
  page_fragment: () => reply(fragment()),
};
