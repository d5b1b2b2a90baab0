//! The command line: one file a command.

mod check;
mod edit;
mod export;
mod import;
mod lab;
mod levels;
mod measure;
mod new;
mod output;
mod picture;
mod play;
mod replay;
mod review;
mod run;
mod share;
mod shot;
mod solve;
mod source;
mod watch;
mod windows;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use blinkstep::assets::Assets;
use blinkstep::text::printable;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  blinkstep                             the title screen
  blinkstep new cave.txt                start a level of your own
  blinkstep play cave.txt               play it; saving the file reloads it
  blinkstep edit cave.txt               draw it, with the solver looking on
  blinkstep review cave.txt             find its traps and shortcuts, and how hard it is
  blinkstep new --game pond             start a whole game
  blinkstep export pond -o pond.html    publish it as one file
  blinkstep lab --preset floaty         tune the feel while playing

Exit status: 0 done, 1 a negative answer, 2 the command could not run.

Text is set in Inter, © The Inter Project Authors, under the SIL Open Font License 1.1.";

/// A precision platformer with an eight-way dash, plain-text levels and a solver that proves them.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

/// The commands that read a level. The others have no use for `--assets`, and refuse it.
const USE_ASSETS: [&str; 11] =
    ["play", "run", "edit", "lab", "watch", "shot", "review", "replay", "check", "solve", "share"];

fn command_line() -> clap::Command {
    let assets = clap::Arg::new("assets")
        .long("assets")
        .value_name("DIR")
        .value_parser(clap::value_parser!(PathBuf))
        .help("A folder of themes, clips, sounds and presets that add to the built-in ones or replace them, reloaded whenever one is saved");
    let root = Arguments::command().arg(assets.clone());
    root.mut_subcommands(|command| {
        if USE_ASSETS.contains(&command.get_name()) { command.arg(assets.clone()) } else { command }
    })
}

/// What `--assets` names, which may come before the command or after it.
fn assets_folder(matches: &ArgMatches) -> Result<Option<PathBuf>, String> {
    let before = matches.get_one::<PathBuf>("assets");
    match matches.subcommand() {
        Some((name, after)) if USE_ASSETS.contains(&name) => Ok(after.get_one("assets").or(before).cloned()),
        Some((name, _)) if before.is_some() => {
            Err(format!("--assets does nothing for `{name}`; leave it out"))
        }
        _ => Ok(before.cloned()),
    }
}

/// What `--assets` names. A room that is opened alone also has the assets and the preset of the game that it lies in.
fn assets(matches: &ArgMatches) -> Result<Assets, String> {
    let given = source::assets(assets_folder(matches)?)?;
    let room = matches.subcommand().and_then(|(name, after)| {
        let argument = if name == "edit" { "file" } else { "level" };
        let path: &PathBuf = after.try_get_one(argument).ok()??;
        (path.is_file() && !source::is_game(path)).then_some(path)
    });
    let game = room.and_then(|room| source::game_round(room));
    Ok(game.map(|folder| source::assets_of_game(&folder, &given)).unwrap_or(given))
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Run(run::Arguments),
    Edit(edit::Arguments),
    Lab(lab::Arguments),
    Watch(watch::Arguments),
    Shot(shot::Arguments),
    Replay(replay::Arguments),
    Check(check::Arguments),
    Solve(solve::Arguments),
    Review(review::Arguments),
    Measure(measure::Arguments),
    New(new::Arguments),
    Import(import::Arguments),
    Share(share::Arguments),
    Export(export::Arguments),
    /// List the built-in rooms
    Levels,
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command that could run came out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Why a command could not run.
enum Failure {
    /// Ready to show.
    Message(String),
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

type Outcome = Result<Answer, Failure>;

/// Writes a diagnostic. Unlike `eprintln!`, it does not panic when nobody is listening.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(&message.to_string()));
}

/// Text of several lines, with nothing else in it that a terminal would act on.
fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Reads the arguments, or ends the program with help or a usage error.
fn parse() -> ArgMatches {
    command_line().try_get_matches().unwrap_or_else(|error| {
        // A usage error quotes the argument, which may be a file's name or something pasted.
        let is_harmless = |argument: String| printable(&argument) == argument;
        if error.use_stderr()
            && !std::env::args_os().all(|argument| is_harmless(argument.to_string_lossy().into()))
        {
            tell(error.render().to_string().trim_end());
            std::process::exit(error.exit_code());
        }
        error.exit()
    })
}

fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

pub fn run() -> ExitCode {
    let out = &mut BufWriter::new(io::stdout());
    // An exported game has no commands.
    let outcome = match crate::screens::run_export() {
        Some(played) => played.map(|()| Answer::Yes).map_err(Failure::from),
        None => dispatch(&parse(), out),
    };
    match outcome.and_then(|answer| Ok(out.flush().map(|()| answer)?)) {
        Ok(Answer::Yes) => return ExitCode::SUCCESS,
        Ok(Answer::No) => return ExitCode::from(1),
        // A reader such as `head` has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => tell(format_args!("cannot write the output: {error}")),
        Err(Failure::Message(message)) => tell(message),
    }
    ExitCode::from(2)
}

fn dispatch(matches: &ArgMatches, out: &mut impl Write) -> Outcome {
    let arguments = Arguments::from_arg_matches(matches).map_err(|error| error.to_string())?;
    let assets = assets(matches)?;
    let Some(command) = arguments.command else { return play::home(assets) };
    match command {
        Command::Play(arguments) => play::run(arguments, assets),
        Command::Lab(arguments) => lab::run(arguments, assets),
        Command::Watch(arguments) => watch::run(arguments, assets),
        Command::Run(arguments) => run::run(&arguments, assets),
        Command::Shot(arguments) => shot::run(&arguments, &assets),
        Command::Replay(arguments) => replay::run(&arguments, &assets, out),
        Command::Check(arguments) => check::run(&arguments, &assets, out),
        Command::Solve(arguments) => solve::run(&arguments, &assets, out),
        Command::Review(arguments) => review::run(&arguments, &assets, out),
        Command::Measure(arguments) => measure::run(&arguments, out),
        Command::New(arguments) => new::run(&arguments, out),
        Command::Import(arguments) => import::run(&arguments, out),
        Command::Edit(arguments) => edit::run(arguments, assets),
        Command::Share(arguments) => share::run(&arguments, &assets, out),
        Command::Export(arguments) => export::run(&arguments, out),
        Command::Levels => levels::run(out),
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command_line(), "blinkstep", &mut script);
            out.write_all(&script)?;
            Ok(Answer::Yes)
        }
    }
}
