//! What the person at this peer can do in a room.

use std::time::Duration;

use super::broadcast::Keyholder;
use super::links::Links;
use super::message::Message;
use super::{BoutId, Closed, Contest, Farewell, Holder, Person, Room, RoomSettings, Roster, Seed};
use crate::netplay::{BroadcastKey, MemberId, RollbackFault};
use crate::sim::{ChatText, Line, Name, Seat, SetupError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Also how to ask for a rematch.
    Ready(bool),
    /// Takes a seat or a place in the queue, or gives it up to watch.
    Sit(bool),
    /// Moves to a seat that is vacant.
    TakeSeat(u8),
    /// A guest can move only its own seats.
    SetTeam {
        seat: usize,
        team: u8,
    },
    /// A new name, couch or options for the seat, from the next match on.
    Update(Person),
    Chat {
        text: ChatText,
        team_only: bool,
    },
    Mute(MemberId, bool),
    Pause,
    Resume,
    /// Gives up the match and stays in the room. While the match is stopped, it ends our wait instead.
    EndGame,
    /// Only in a test room.
    InjectDesync,
    Leave,

    // For the host alone.
    Configure(RoomSettings),
    AddBot {
        level: u8,
    },
    /// Removes a bot, or makes a member watch.
    ClearSeat(usize),
    SwapSeats(usize, usize),
    Kick(MemberId),
    /// Draws the tournament with those who have come so far.
    Draw,
    /// Gives a bout to an entrant, whoever won it, and whether it has been played or not.
    Award {
        bout: BoutId,
        winner: Seed,
    },
    /// Forgets the bracket, so that people can sign up for another.
    EndTournament,
    /// Starts a broadcast under a new key, or ends it.
    Broadcast(Option<BroadcastKey>),
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("you are not in a room")]
    NotInRoom,
    #[error("only the host can do that")]
    NotHost,
    #[error("that has to wait until the match is over")]
    InMatch,
    #[error("you are not playing a match")]
    NotPlaying,
    #[error("{0} is not ready")]
    NotReady(Name),
    #[error("{0} is away")]
    Away(Name),
    #[error("the match is waiting for somebody")]
    Waiting,
    #[error("the match is over by this frame; choose an earlier one")]
    NothingToPlayOn,
    #[error("{0} is still connecting")]
    Connecting(Name),
    #[error("{name} has a build that cannot play {game} with this one")]
    NotShared { name: Name, game: Line<32> },
    #[error("all seats are taken")]
    NoFreeSeat,
    #[error("the room takes no more spectators")]
    NoRoomToWatch,
    #[error("you have no team to write to")]
    NoTeam,
    #[error("you are chatting too fast; wait a moment")]
    ChattingTooFast,
    #[error("you have used all your pauses in this match")]
    NoPausesLeft,
    #[error("the host has not marked this room as a test")]
    NotATestRoom,
    #[error("that seat is out of the match by this frame; choose an earlier one")]
    NothingToTakeOver,
    #[error("a watch link gives no seat")]
    WatchOnly,
    #[error("the tournament decides who sits")]
    InTournament,
    #[error("a tournament needs a series between two seats, in a mode that has a winner")]
    NoDuel,
    #[error("a tournament needs at least two entrants")]
    TooFewEntrants,
    #[error("the tournament has not been drawn")]
    NotDrawn,
    #[error("every match has been played")]
    Finished,
    #[error("that value is out of range")]
    OutOfRange,
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Fault(#[from] RollbackFault),
}

impl Room {
    pub(crate) fn command(&mut self, now: Duration, command: Command) -> Result<(), Refusal> {
        self.links.set_time(now);
        self.arrange();
        let done = self.carry_out(command);
        self.review_at = Duration::ZERO;
        self.pass_on_conclusion();
        self.settle();
        done
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Refusal> {
        let (me, hosting) = (self.me, self.is_host());
        if command == Command::Leave {
            self.close(Closed::Left);
            return Ok(());
        }
        if let Command::Configure(settings) = command {
            return self.configure(settings);
        }
        let roster =
            self.roster.as_mut().filter(|_| self.closed.is_none()).ok_or(Refusal::NotInRoom)?;
        let contest =
            self.contest.as_mut().filter(|contest| contest.is_live()).ok_or(Refusal::NotPlaying);
        match command {
            Command::Chat { text, team_only } => self.say(text, team_only)?,
            Command::Mute(peer, true) => drop(self.chatter.muted.insert(peer)),
            Command::Mute(peer, false) => drop(self.chatter.muted.remove(&peer)),
            Command::Pause => contest?.pause(&mut self.links)?,
            Command::Resume => contest?.resume(&mut self.links),
            Command::EndGame => contest?.resign(&mut self.links),
            Command::InjectDesync if !roster.settings.test => return Err(Refusal::NotATestRoom),
            Command::InjectDesync => contest.map(Contest::inject_desync_now)?,
            Command::Ready(ready) if hosting => roster.host_wants_rematch = ready,
            Command::Sit(wanted) if hosting => roster.change_seat(me, wanted)?,
            Command::TakeSeat(seat) if hosting => roster.move_to(me, seat.into())?,
            Command::SetTeam { seat, team } if hosting => roster.set_team(seat, team)?,
            Command::SetTeam { seat, team } if roster.owners().get(seat) == Some(&Some(me)) => {
                roster.clone().set_team(seat, team)?;
                self.links.send(roster.host, &Message::JoinTeam { seat: seat as u8, team });
            }
            Command::Update(person) => {
                if hosting {
                    roster.rename(me, &person.name);
                }
                self.links.send_to_all(self.links.members(), &Message::Update(person.clone()));
                self.arrival.person = person;
            }
            Command::Ready(ready) => {
                self.links.send(roster.host, &Message::Ready(ready.then_some(roster.edition)))
            }
            Command::TakeSeat(seat) if !roster.is_open(seat.into()) => {
                return Err(Refusal::NoFreeSeat);
            }
            Command::TakeSeat(seat) => {
                roster.check_seat_change(me, true)?;
                self.links.send(roster.host, &Message::TakeSeat(seat));
            }
            Command::Sit(wanted) => {
                roster.check_seat_change(me, wanted)?;
                self.links.send(roster.host, &Message::WantSeat(wanted));
            }
            _ if !hosting => return Err(Refusal::NotHost),
            Command::Broadcast(key) => {
                (roster.broadcast, self.keyholder) =
                    (key.map(BroadcastKey::id), Keyholder::holding(key))
            }
            // It would be a way to win.
            Command::Kick(member) if contest.is_ok_and(|contest| contest.awaits(member)) => {
                return Err(Refusal::InMatch);
            }
            command => rearrange(command, roster, &mut self.links)?,
        }
        Ok(())
    }

    fn configure(&mut self, settings: RoomSettings) -> Result<(), Refusal> {
        let game = settings.check(self.catalogue)?;
        self.shared_revision(game, 1..=game.revision)?;
        let roster = self.roster.as_mut().filter(|_| self.closed.is_none());
        let roster = roster.ok_or(Refusal::NotInRoom)?;
        if self.host.is_none() {
            return Err(Refusal::NotHost);
        }
        if settings.format != roster.settings.format {
            if roster.tournament.is_some() {
                return Err(Refusal::InTournament);
            }
            if settings.format.is_tournament() {
                if roster.in_match() {
                    return Err(Refusal::InMatch);
                }
                roster.clear_stage();
            }
        }
        if settings.options != roster.settings.options {
            if roster.in_match() {
                return Err(Refusal::InMatch);
            }
            roster.forget_resumption();
            roster.set_options(game, settings.options.clone());
        }
        if (settings.first_to, settings.win_by_two)
            != (roster.settings.first_to, roster.settings.win_by_two)
        {
            roster.reset_series();
            roster.change_rules();
        }
        roster.settings = settings;
        Ok(())
    }
}

/// The host's own commands.
fn rearrange(command: Command, roster: &mut Roster, links: &mut Links) -> Result<(), Refusal> {
    match command {
        Command::Kick(member) => {
            roster.ban(member);
            links.part(member, Farewell::Kicked);
        }
        Command::Award { bout, winner } => roster.award(bout, winner)?,
        _ if roster.in_match() => return Err(Refusal::InMatch),
        Command::Draw => roster.draw()?,
        Command::EndTournament => roster.end_tournament(),
        Command::AddBot { .. } if roster.settings.format.is_tournament() => {
            return Err(Refusal::InTournament);
        }
        Command::AddBot { .. } if !roster.has_free_seat() => {
            return Err(Refusal::NoFreeSeat);
        }
        Command::AddBot { level } if Seat::BOT_LEVELS.contains(&level) => {
            roster.seat(Holder::Bot { level })
        }
        Command::ClearSeat(seat) => match roster.seats.get(seat).ok_or(Refusal::OutOfRange)?.holder
        {
            Holder::Member(member) => roster.change_seat(member, false)?,
            _ => roster.vacate(seat),
        },
        Command::SwapSeats(a, b) if [a, b].iter().all(|&seat| roster.may_be_played(seat)) => {
            roster.swap_seats(a, b)
        }
        _ => return Err(Refusal::OutOfRange),
    }
    Ok(())
}
