//! How a figure is printed.

pub fn report(what: &str, figure: impl std::fmt::Display, target: &str, met: bool) {
    crate::host::print(&format!(
        "  {what:<44}{figure:<44}target {target}: {}",
        if met { "met" } else { "MISSED" }
    ));
}
