//! Text and the widgets that every screen shares.
