//! One epoch of a match: a ggrs session among a fixed set of peers, from one confirmed state on.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use ggrs::{GgrsError, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};

use super::confirmed_log::{ConfirmedLog, Frame};
use super::ggrs_socket::GgrsSocket;
use super::guard::{Exchange, InputPacket};
use super::pacer::Offset;
use super::{CueFilter, MemberId, Violation};
use crate::sim::{Input, Inputs, SeatSet, State, Word};

/// Asked once for each local seat in each new frame, with the newest state.
pub(crate) type InputSource<'a> = &'a mut dyn FnMut(u8, &State) -> Input;

pub(super) struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = Self;
    /// States are kept beside their frames, where they can be played again after a desync.
    type State = ();
    type Address = MemberId;
}

impl ggrs::InputPredictor<Input> for Config {
    /// Repeating the last input would repeat its presses, and drop piece after piece.
    fn predict(previous: Input) -> Input {
        previous.sustained()
    }
}

/// Who plays in an epoch.
pub(crate) struct Lineup {
    pub(crate) me: MemberId,
    /// Each seat's peer, or `None` once it has left.
    pub(crate) owners: Vec<Option<MemberId>>,
    /// Those who run the match with no seat, as a host may.
    pub(crate) onlookers: Vec<MemberId>,
    pub(crate) window_frames: u8,
    /// The one other peer sends rows, which an `Uplink` reads.
    pub(crate) takes_rows: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Advance {
    pub(crate) stalled: bool,
    pub(crate) rollback_frames: u32,
    /// Rows that had other inputs for our seats than we gave.
    pub(crate) late_frames: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rollback session failed ({0}); the replay is saved, please report it")]
pub struct RollbackFault(String);

impl From<GgrsError> for RollbackFault {
    fn from(error: GgrsError) -> Self {
        Self(error.to_string())
    }
}

/// A ggrs player, which is an index into a list of these.
struct Player {
    peer: MemberId,
    seat: Option<u8>,
    /// Those that are known and not yet committed.
    inputs: VecDeque<Input>,
    /// The last that is known, and the one that the newest frame was played with.
    latest: Input,
    played: Input,
}

impl Player {
    fn push(&mut self, input: Input) {
        self.inputs.push_back(input);
        self.latest = input;
    }
}

/// ggrs knows nothing of input delay, since changing its own twice can desync. Our inputs wait here,
/// and go to the others from here. So a delay is this peer's alone, and spares only it the rollbacks.
pub(crate) struct Rollback {
    session: P2PSession<Config>,
    socket: GgrsSocket,
    exchanges: BTreeMap<MemberId, Exchange>,
    me: MemberId,
    players: Vec<Player>,
    window_frames: u8,
    delay_frames: u8,
    /// The length of the log when this session began.
    first_frame: u32,
    /// How many of this session's frames local input has been taken for, and how many are in the log.
    sampled: i32,
    committed: i32,
    newest: Arc<State>,
    /// Frames played and not yet committed. A rollback takes them back.
    tentative: VecDeque<Frame>,
    /// One of our seats has done what the others did not predict, since the last packets.
    has_news: bool,
}

impl Rollback {
    pub(crate) fn new(lineup: &Lineup, log: &ConfirmedLog) -> Result<Self, RollbackFault> {
        let seated =
            (0..).zip(&lineup.owners).filter_map(|(seat, owner)| Some(((*owner)?, Some(seat))));
        let players: Vec<_> =
            seated.chain(lineup.onlookers.iter().map(|&peer| (peer, None))).collect();
        let mut builder = SessionBuilder::<Config>::new()
            .with_num_players(players.len())?
            .with_max_prediction_window(lineup.window_frames.into())
            // Its disconnect path panics, so the room notices departures and starts a new epoch.
            .with_disconnect_timeout(Duration::from_hours(48));
        let (mut exchanges, axes) = (BTreeMap::new(), log.state().axes());
        for (handle, &(peer, _)) in players.iter().enumerate() {
            if peer == lineup.me {
                builder = builder.add_player(PlayerType::Local, handle)?;
            } else {
                builder = builder.add_player(PlayerType::Remote(peer), handle)?;
            }
        }
        for &(peer, _) in players.iter().filter(|it| it.0 != lineup.me && !lineup.takes_rows) {
            let seats = players.iter().filter(|player| player.0 == peer).count();
            exchanges
                .insert(peer, Exchange::new(seats * axes.words_a_seat(), lineup.window_frames));
        }
        let socket = GgrsSocket::new(players.len(), axes);
        let mut session = builder.start_p2p_session(socket.clone())?;
        // The socket answers the handshake, which takes a poll for each of its five round trips.
        for _ in 0..=5 {
            session.poll_remote_clients();
        }
        if session.current_state() != SessionState::Running {
            return Err(GgrsError::NotSynchronized.into());
        }
        socket.end_handshake();
        let player = |(peer, seat)| {
            let (inputs, latest, played) = Default::default();
            Player { peer, seat, inputs, latest, played }
        };
        Ok(Self {
            session,
            socket,
            exchanges,
            me: lineup.me,
            players: players.into_iter().map(player).collect(),
            window_frames: lineup.window_frames,
            delay_frames: 0,
            first_frame: log.frames(),
            sampled: 0,
            committed: 0,
            newest: log.state().clone(),
            tentative: VecDeque::new(),
            has_news: false,
        })
    }

    /// Starts a new session from the end of `log`.
    pub(super) fn restart(
        &mut self,
        lineup: &Lineup,
        log: &ConfirmedLog,
    ) -> Result<(), RollbackFault> {
        *self = Self { delay_frames: self.delay_frames, ..Self::new(lineup, log)? };
        Ok(())
    }

    /// Plays the open frames again, once the log's state has been put right.
    pub(crate) fn rebase(&mut self, log: &mut ConfirmedLog) {
        self.newest = log.state().clone();
        for frame in &mut self.tentative {
            *frame = log.play(&self.newest, &frame.inputs);
            self.newest = frame.state.clone();
        }
    }

    /// How many frames of the match local input has been taken for.
    pub(super) fn sampled_frames(&self) -> u32 {
        self.first_frame + self.sampled as u32
    }

    /// The frame that the next `advance` asks for, if it asks.
    pub(crate) fn next_asked_frame(&self) -> Option<u32> {
        let due = self.session.current_frame() + i32::from(self.delay_frames);
        (self.sampled <= due).then_some(self.first_frame + due as u32)
    }

    /// What our seats gave for a frame that is not committed.
    pub(super) fn own(&self, frame: u32) -> Inputs {
        let index = (frame - self.first_frame) as usize - self.committed as usize;
        let ours = self.players.iter().filter(|it| it.peer == self.me && it.seat.is_some());
        ours.map(|player| player.inputs[index]).collect()
    }

    /// Takes our seats' inputs for the next frame that has none.
    pub(super) fn preload(&mut self, inputs: &[Input]) {
        let mut inputs = inputs.iter().copied();
        self.sample(Some(&mut |_, _| inputs.next().unwrap_or_default()));
    }

    /// The host's next rows, which agree with our own inputs.
    pub(super) fn hear_rows<'a>(&mut self, rows: impl Iterator<Item = &'a Inputs>) {
        let Some(host) = self.players.iter().find(|it| it.peer != self.me) else { return };
        let (from, start_frame) = (host.peer, self.committed as u32 + host.inputs.len() as u32);
        let (axes, mut frames) = (self.newest.axes(), Vec::new());
        for row in rows {
            let mut deltas = Vec::new();
            for player in self.players.iter_mut().filter(|player| player.peer == from) {
                let input = player.seat.map_or(Input::NONE, |seat| row[usize::from(seat)]);
                deltas.extend(axes.pack(xor(player.latest, input)));
                player.push(input);
            }
            frames.push(deltas);
        }
        if !frames.is_empty() {
            self.socket.deliver(from, self.session.current_frame() - 1, start_frame, &frames);
        }
    }

    /// It may rest on predictions.
    pub(crate) fn newest(&self) -> &Arc<State> {
        &self.newest
    }

    pub(super) fn tentative(&self) -> impl Iterator<Item = &Frame> {
        self.tentative.iter()
    }

    /// The next frame's inputs as far as they are known, and the seats that do something new in it.
    pub(super) fn upcoming(&self, peek: InputSource) -> (Inputs, SeatSet) {
        let (mut inputs, mut news) = (self.departed_row(), SeatSet::EMPTY);
        for (player, seat) in self.players.iter().filter_map(|it| Some((it, it.seat?))) {
            let input = match player.inputs.get(self.tentative.len()) {
                Some(&known) => known,
                None if player.peer == self.me => self.newest.axes().keep(peek(seat, &self.newest)),
                None => player.latest.sustained(),
            };
            inputs[usize::from(seat)] = input;
            if input != player.played.sustained() {
                news.insert(seat);
            }
        }
        (inputs, news)
    }

    fn departed_row(&self) -> Inputs {
        (0..self.newest.seats()).map(|_| Input::DEPARTED).collect()
    }

    pub(crate) fn set_delay(&mut self, frames: u8) {
        self.delay_frames = frames;
    }

    pub(crate) fn receive(
        &mut self,
        from: MemberId,
        packet: &InputPacket,
    ) -> Result<(), Violation> {
        let exchange = self.exchanges.get_mut(&from).ok_or(Violation::NotAllowed)?;
        let (start_frame, axes) = (exchange.received, self.newest.axes());
        let frames = exchange.accept(packet)?;
        for frame in &frames {
            let theirs = self.players.iter_mut().filter(|player| player.peer == from);
            for (player, deltas) in theirs.zip(frame.chunks(axes.words_a_seat())) {
                player.push(xor(player.latest, axes.unpack(deltas)));
            }
        }
        if !frames.is_empty() {
            self.socket.deliver(from, self.session.current_frame() - 1, start_frame, &frames);
        }
        Ok(())
    }

    /// What to send, `ticks` after this was last asked.
    pub(crate) fn packets(&mut self, ticks: u8) -> impl Iterator<Item = (MemberId, InputPacket)> {
        let (has_news, delay) = (std::mem::take(&mut self.has_news), self.delay_frames);
        let exchanges = self.exchanges.iter_mut();
        exchanges
            .filter_map(move |(&peer, it)| Some((peer, it.due_packet(ticks, delay, has_news)?)))
    }

    /// Two peers are level when each is equally far past the other's inputs.
    pub(crate) fn offset(&self) -> Offset {
        let sum = |of: fn(&Exchange) -> i8| -> i32 {
            self.exchanges.values().map(|it| i32::from(of(it))).sum()
        };
        let (ours, theirs) = (sum(|it| it.lead_frames), sum(|it| it.their_lead_frames));
        let ends = 2 * self.exchanges.len().max(1) as i32;
        Offset {
            milliframes_ahead: (ours - theirs) * 1000 / ends,
            trip_frames: (ours + theirs) / ends,
        }
    }

    /// The peer whose inputs are furthest behind.
    pub(crate) fn slowest_peer(&self) -> Option<MemberId> {
        self.exchanges.iter().min_by_key(|(_, exchange)| exchange.received).map(|(&peer, _)| peer)
    }

    /// Those without whose inputs the next frame cannot be played.
    pub(crate) fn awaited_peers(&self) -> impl Iterator<Item = MemberId> {
        let needed = self.session.current_frame() + 1 - i32::from(self.window_frames);
        self.exchanges.iter().filter(move |it| it.1.received as i32 <= needed).map(|it| *it.0)
    }

    /// Whether most of the others say that we hold them up.
    pub(crate) fn is_found_slow(&self) -> bool {
        2 * self.exchanges.values().filter(|it| it.finds_us_slow).count() > self.exchanges.len()
    }

    /// Whether `inputs` give our seats what we gave them, `ahead` frames past the last committed.
    pub(crate) fn vouches_for(&self, ahead: usize, inputs: &[Input]) -> bool {
        self.players.iter().filter(|player| player.peer == self.me).all(|player| {
            let given = player.seat.and_then(|seat| inputs.get(usize::from(seat)));
            player.inputs.get(ahead).is_some_and(|own| given.is_none_or(|given| given == own))
        })
    }

    /// Corrects wrong predictions, plays one more frame unless that would outrun the window,
    /// and commits every frame that is now certain.
    pub(crate) fn advance(
        &mut self,
        source: InputSource,
        log: &mut ConfirmedLog,
        cues: &mut CueFilter,
    ) -> Result<Advance, RollbackFault> {
        // A longer delay is filled with what is held. In a stall or after a shorter one, nothing is
        // asked, so no press is lost.
        let due = self.session.current_frame() + i32::from(self.delay_frames);
        while self.sampled < due {
            self.sample(None);
        }
        if self.sampled == due {
            self.sample(Some(source));
        }
        self.step(log, cues)
    }

    /// Our inputs for the next frame have been taken.
    pub(super) fn step(
        &mut self,
        log: &mut ConfirmedLog,
        cues: &mut CueFilter,
    ) -> Result<Advance, RollbackFault> {
        let frame = self.session.current_frame();
        for (handle, player) in self.players.iter().enumerate().filter(|it| it.1.peer == self.me) {
            self.session.add_local_input(handle, player.inputs[self.tentative.len()])?;
        }
        let requests = catch_unwind(AssertUnwindSafe(|| self.session.advance_frame()))
            .map_err(|_| RollbackFault("ggrs panicked".to_owned()))??;
        let mut advance =
            Advance { stalled: self.session.current_frame() == frame, ..Advance::default() };
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame: loaded, .. } => {
                    self.tentative.truncate((loaded - self.committed) as usize);
                    self.newest = self.tentative.back().map_or(log.state(), |it| &it.state).clone();
                    advance.rollback_frames = (frame - loaded) as u32;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.play(inputs.iter().map(|input| input.0), log, cues)
                }
            }
        }
        // Confirmed means received, not simulated: after one more poll this could commit a prediction.
        self.commit(self.session.confirmed_frame() + 1, log, cues);
        Ok(advance)
    }

    fn sample(&mut self, mut source: Option<InputSource>) {
        let (axes, mut deltas) = (self.newest.axes(), Vec::<Word>::new());
        for player in self.players.iter_mut().filter(|player| player.peer == self.me) {
            let predicted = player.latest.sustained();
            let input = match (player.seat, &mut source) {
                (Some(seat), Some(source)) => axes.keep(source(seat, &self.newest)),
                _ => predicted,
            };
            self.has_news |= input != predicted;
            deltas.extend(axes.pack(xor(player.latest, input)));
            player.push(input);
        }
        self.exchanges.values_mut().for_each(|exchange| exchange.queue(deltas.clone()));
        self.sampled += 1;
    }

    fn play(
        &mut self,
        inputs: impl Iterator<Item = Input>,
        log: &mut ConfirmedLog,
        cues: &mut CueFilter,
    ) {
        let mut by_seat = self.departed_row();
        for (player, input) in self.players.iter_mut().zip(inputs) {
            player.played = input;
            player.seat.inspect(|&seat| by_seat[usize::from(seat)] = input);
        }
        let frame = log.play(&self.newest, &by_seat);
        cues.predicted(&frame);
        self.newest = frame.state.clone();
        self.tentative.push_back(frame);
    }

    fn commit(&mut self, confirmed: i32, log: &mut ConfirmedLog, cues: &mut CueFilter) {
        // ggrs knows no end of match. The frames after one are kept, in case a desync brought it.
        while self.committed < confirmed
            && !log.state().has_ended()
            && let Some(frame) = self.tentative.pop_front()
        {
            cues.confirmed(&frame);
            log.commit(frame);
            self.players.iter_mut().for_each(|player| _ = player.inputs.pop_front());
            self.committed += 1;
        }
    }
}

fn xor(one: Input, other: Input) -> Input {
    let [one, other] = [one, other].map(bytemuck::cast::<_, u128>);
    bytemuck::cast(one ^ other)
}
