//! `bot`: the built-in bot as a program, on standard input and output.

use std::io;
use std::sync::mpsc::TryRecvError;

use clap::Args;

use super::flags::parse_bot_level;
use super::{Context, Failure};
use crate::catalogue::{Choices, GameEntry, Protocol};
use crate::client::read_lines;

#[derive(Args)]
pub(super) struct BotArgs {
    /// Only the highest makes use of more time [default: the highest]
    #[arg(long, value_name = "1..6", value_parser = parse_bot_level)]
    bot_level: Option<u8>,
    /// The rule set that it plays for, which the protocol does not carry
    #[arg(long)]
    rules: Option<String>,
}

pub(super) fn game_with_protocol(
    context: &Context,
) -> Result<(&'static GameEntry, &'static Protocol), Failure> {
    let found = context.catalogue.games.iter().find_map(|&game| Some((game, game.protocol?)));
    found.ok_or(Failure::usage("no game in this build has a protocol for bots"))
}

pub(super) fn run(args: &BotArgs, context: &Context) -> Result<(), Failure> {
    let (game, protocol) = game_with_protocol(context)?;
    let options = game.options(&Choices { rules: args.rules.clone(), ..Choices::default() }, 2)?;
    game.interpreter(&options, 0)?;
    let (mut thinker, lines) = (
        (protocol.thinker)(&options, args.bot_level.unwrap_or(game.top_bot_level)),
        read_lines(io::stdin()),
    );
    context.printer.raw(thinker.greeting());
    while !thinker.has_quit() {
        let line = match lines.try_recv() {
            Err(TryRecvError::Empty) if thinker.think() => continue,
            Err(_) => lines.recv().ok(),
            Ok(line) => Some(line),
        };
        let Some(line) = line
            .transpose()
            .map_err(|cause| Failure::new(format!("the front end is at fault: {cause}")))?
        else {
            break;
        };
        let line = line.trim_start_matches('\u{FEFF}').trim();
        if !line.is_empty()
            && let Some(answer) = thinker.hear(line).map_err(Failure::new)?
        {
            context.printer.raw(answer);
        }
    }
    Ok(())
}
