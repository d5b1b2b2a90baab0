//! Exporting a game from the window.

use std::sync::Arc;

use blinkstep::campaign::{Campaign, export};

use super::documents::{Documents, Kind};
use crate::platform::{self, NoRuntime};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Page,
    /// The page in a zip, for itch.io.
    Itch,
}

/// An export that was asked for. A browser takes some frames to fetch its own files.
pub struct Publication {
    pub campaign: Arc<Campaign>,
    pub format: Format,
}

impl Publication {
    /// Says where the file went, or why there is none. `None` if it must be asked again.
    pub fn attempt(&self, documents: &Documents) -> Option<Result<String, String>> {
        let page = match platform::web_runtime() {
            Ok(runtime) => export::page(&self.campaign, &runtime),
            Err(NoRuntime::Loading) => return None,
            Err(NoRuntime::Missing(error)) => Err(error),
        };
        let stem = Kind::Export.file_name(&self.campaign.about.title);
        Some(match (page, self.format) {
            (Err(error), _) => Err(format!("Cannot export: {error}")),
            (Ok(page), Format::Page) => documents.export_bytes(&format!("{stem}.html"), &page),
            (Ok(page), Format::Itch) => {
                documents.export_bytes(&format!("{stem} for itch.zip"), &export::itch_zip(&page))
            }
        })
    }
}
