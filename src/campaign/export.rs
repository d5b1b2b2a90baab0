//! A game as one file that needs nothing else: a web page, a zip of that for itch.io, or a program.

use std::collections::{BTreeMap, btree_map};
use std::io::{Read, Seek, SeekFrom};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::{Bundle, Campaign, Entry, bundle};
use crate::solve::{Options, Solver};

/// The browser build, as `scripts/web` makes it.
pub struct Runtime {
    page: String,
    /// The page's own script, `main.js` and whatever that imports, by file name.
    modules: BTreeMap<String, String>,
    loader: Vec<u8>,
    engine: Vec<u8>,
    licences: String,
}

const PAGE: &str = "index.html";
const MAIN: &str = "main.js";
const LOADER: &str = "gl.js";
const ENGINE: &str = "blinkstep.wasm";
const LICENCES: &str = "LICENSES.txt";

impl Runtime {
    /// `read` gives a file of the build by its name, or `None` if there is none.
    pub fn read<E: From<String>>(
        mut read: impl FnMut(&str) -> Result<Option<Vec<u8>>, E>,
    ) -> Result<Self, E> {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        // Only a released build has it.
        let licences = read(LICENCES)?.map(text).unwrap_or_default();
        let mut needed =
            |name: &str| read(name)?.ok_or_else(|| E::from(format!("the browser build has no {name}")));
        let mut modules = BTreeMap::new();
        let mut wanted = vec![MAIN.to_owned()];
        while let Some(name) = wanted.pop() {
            if let btree_map::Entry::Vacant(place) = modules.entry(name) {
                let source = text(needed(place.key())?);
                wanted.extend(imports(&source).map(String::from));
                place.insert(source);
            }
        }
        Ok(Self {
            page: text(needed(PAGE)?),
            modules,
            loader: needed(LOADER)?,
            engine: needed(ENGINE)?,
            licences,
        })
    }
}

/// The names of the files that a module imports.
fn imports(source: &str) -> impl Iterator<Item = &str> {
    source.split("from \"./").skip(1).filter_map(|rest| Some(rest.split_once('"')?.0))
}

fn data_address(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", BASE64.encode(bytes))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `page` with each of `changes` made to what lies between its two marks. They are in the page's order, and it is
/// gone through once, so nothing that is put in can be taken for a mark.
fn filled(mut page: &str, changes: &[(&str, &str, String)]) -> Option<String> {
    let mut result = String::new();
    for (opening, closing, contents) in changes {
        let start = page.find(opening)? + opening.len();
        result += &page[..start];
        result += contents;
        page = &page[start + page[start..].find(closing)?..];
    }
    Some(result + page)
}

/// A page that holds everything, and so plays from a disk too.
pub fn page(campaign: &Campaign, runtime: &Runtime) -> Result<Vec<u8>, String> {
    let script = |source: &[u8]| data_address("text/javascript", source);
    // A module with a `data:` address cannot import by a relative one, so the import map gives each a bare name.
    let module = |(name, source): (&String, &String)| {
        format!("\"{name}\":\"{}\"", script(source.replace("from \"./", "from \"").as_bytes()))
    };
    let modules: Vec<String> = runtime.modules.iter().map(module).collect();
    let changes = [
        (r#"<meta name="description" content=""#, "\"", escaped(&campaign.about.tagline)),
        ("<title>", "</title>", escaped(&campaign.about.title)),
        (r#"<script type="importmap">"#, "</script>", format!("{{\"imports\":{{{}}}}}", modules.join(","))),
        ("<h1>", "</h1>", escaped(&campaign.about.title)),
        (r#"<template id="licences">"#, "</template>", escaped(&runtime.licences)),
        (
            r#"<script id="game" type="application/zip">"#,
            "</script>",
            BASE64.encode(campaign.bundle.to_zip()),
        ),
        (r#"<script src=""#, "\"", script(&runtime.loader)),
        (r#"<script type="module" src=""#, "\"", script(format!("import \"{MAIN}\";").as_bytes())),
        // The engine comes last, so that the title shows while it loads.
        (r#"<script id="engine" type="application/wasm">"#, "</script>", BASE64.encode(&runtime.engine)),
    ];
    let too_old = || "this browser build is from a Blinkstep that cannot hold a game; get a newer one".into();
    filled(&runtime.page, &changes).map(String::into_bytes).ok_or_else(too_old)
}

/// The game that [`page`] put in a page, from the text of its element.
pub fn game_in_page(element: &str) -> Result<Bundle, String> {
    Bundle::from_zip("game", &BASE64.decode(element.trim()).map_err(|error| error.to_string())?)
}

/// What itch.io takes: the page as `index.html`.
pub fn itch_zip(page: &[u8]) -> Vec<u8> {
    bundle::zip([(PAGE.to_owned(), page)])
}

/// Whether a file is one that [`page`] made, and so holds nothing of a person's that would be lost with it.
pub fn is_page(file: impl Read) -> bool {
    let mut start = Vec::new();
    let read = file.take(16_000).read_to_end(&mut start);
    read.is_ok() && String::from_utf8_lossy(&start).contains(r#"<script type="importmap">{"imports":{""#)
}

/// As [`is_page`], for [`itch_zip`].
pub fn is_itch_zip(file: impl Read + Seek) -> bool {
    zip::ZipArchive::new(file).is_ok_and(|mut zip| zip.len() == 1 && zip.by_name(PAGE).is_ok_and(is_page))
}

/// Ends a program that holds a game. The zip's length comes before it, and the zip before that.
const PROGRAM_MARK: &[u8; 16] = b"blinkstep game 1";

/// `program` with the game after it. Systems ignore what follows a program's own end.
pub fn program(campaign: &Campaign, program: &[u8]) -> Vec<u8> {
    let zip = campaign.bundle.to_zip();
    [program, &zip, &(zip.len() as u64).to_le_bytes(), PROGRAM_MARK].concat()
}

/// The game that [`program`] put in a file, if it did.
pub fn game_in_program(file: &mut (impl Read + Seek)) -> Option<Result<Bundle, String>> {
    let mut end = [0; 24];
    let end_starts = file.seek(SeekFrom::End(-24)).ok()?;
    file.read_exact(&mut end).ok()?;
    let length = u64::from_le_bytes(end.strip_suffix(PROGRAM_MARK)?.try_into().ok()?);
    let mut zip = vec![0; length.min(end_starts).min(Bundle::MAX_BYTES as u64) as usize];
    let start = SeekFrom::Start(end_starts - zip.len() as u64);
    let read = file.seek(start).and_then(|_| file.read_exact(&mut zip));
    Some(read.map_err(|error| error.to_string()).and_then(|()| Bundle::from_zip("game", &zip)))
}

/// The rooms that no route beside them finishes, and that a short search does not either. The searches share one
/// allowance of simulated ticks, so that a large game is still exported quickly.
pub fn unproven(campaign: &Campaign) -> Vec<&Entry> {
    const FOR_A_ROOM: u64 = 2_000_000;
    let mut allowance: u64 = 6_000_000;
    let mut is_proven = |entry: &Entry| {
        if entry.route().is_some() || entry.fast_route().is_some() {
            return true;
        }
        if allowance == 0 {
            return false;
        }
        let mut solver = Solver::new(&entry.game(), Options::default());
        let most = allowance.min(FOR_A_ROOM);
        while solver.answer().is_err() && solver.simulated_ticks() < most && !solver.work(2000) {}
        allowance = allowance.saturating_sub(solver.simulated_ticks());
        solver.answer().is_ok()
    };
    campaign.entries.iter().filter(|entry| !is_proven(entry)).collect()
}
