//! What differs between the desktop and the browser.
