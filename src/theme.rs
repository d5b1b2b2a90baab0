//! The colours and scenery of each theme, read from `assets/themes/`.
