//! One epoch of a match: a ggrs session among a fixed set of peers, from one confirmed state on.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use ggrs::{GgrsError, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};

use super::confirmed_log::{ConfirmedLog, Frame};
use super::ggrs_socket::GgrsSocket;
use super::guard::{Exchange, InputPacket};
use super::{CueFilter, MemberId, Violation, WINDOW_FRAMES};
use crate::sim::{Input, MAX_SEATS, State};

/// Asked once for each local seat in each new frame, with the newest state.
pub(crate) type InputSource<'a> = &'a mut dyn FnMut(u8, &State) -> Input;

pub(super) struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = Self;
    type State = Arc<State>;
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
    pub(crate) delay_frames: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Advance {
    pub(crate) stalled: bool,
    pub(crate) rollback_frames: u32,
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
#[derive(Clone, Copy)]
struct Player {
    is_local: bool,
    seat: Option<u8>,
}

pub(crate) struct Rollback {
    session: P2PSession<Config>,
    socket: GgrsSocket,
    exchanges: BTreeMap<MemberId, Exchange>,
    players: Vec<Player>,
    delay_frames: u8,
    /// How many of this epoch's frames local input has been taken for, and how many are in the log.
    sampled: i32,
    committed: i32,
    newest: Arc<State>,
    /// Frames played and not yet committed. A rollback takes them back.
    tentative: VecDeque<Frame>,
    /// What our seats were given in the frames not yet committed; the other seats are `None`.
    own_inputs: VecDeque<[Option<Input>; MAX_SEATS]>,
    /// What the others take our seats to do next.
    expected: [Input; MAX_SEATS],
    /// One of them has done otherwise since the last packets.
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
            .with_max_prediction_window(WINDOW_FRAMES as usize)
            // Its disconnect path panics, so the room notices departures and starts a new epoch.
            .with_disconnect_timeout(Duration::from_hours(48));
        let (mut exchanges, axes) = (BTreeMap::new(), log.state().axes());
        for (handle, &(peer, _)) in players.iter().enumerate() {
            if peer == lineup.me {
                builder = builder.add_player(PlayerType::Local, handle)?;
            } else {
                builder = builder.add_player(PlayerType::Remote(peer), handle)?;
                let seats = players.iter().filter(|player| player.0 == peer).count();
                exchanges.insert(peer, Exchange::new(seats * axes.words_a_seat()));
            }
        }
        let (socket, session_end) = GgrsSocket::new(players.len(), axes);
        let mut session = builder.start_p2p_session(session_end)?;
        // The socket answers the handshake, which takes a poll for each of its five round trips.
        for _ in 0..=5 {
            session.poll_remote_clients();
        }
        if session.current_state() != SessionState::Running {
            return Err(GgrsError::NotSynchronized.into());
        }
        Ok(Self {
            session,
            socket,
            exchanges,
            players: players
                .iter()
                .map(|&(peer, seat)| Player { is_local: peer == lineup.me, seat })
                .collect(),
            delay_frames: lineup.delay_frames,
            sampled: 0,
            committed: 0,
            newest: log.state().clone(),
            tentative: VecDeque::new(),
            own_inputs: VecDeque::new(),
            expected: [Input::NONE; MAX_SEATS],
            has_news: false,
        })
    }

    /// The state to show, which may rest on predictions.
    pub(crate) fn newest(&self) -> &State {
        &self.newest
    }

    pub(crate) fn receive(
        &mut self,
        from: MemberId,
        packet: &InputPacket,
    ) -> Result<(), Violation> {
        let exchange = self.exchanges.get_mut(&from).ok_or(Violation::NotAllowed)?;
        let (start_frame, acknowledged) = (exchange.received, exchange.acknowledged);
        let frames = exchange.accept(packet)?;
        if !frames.is_empty() || exchange.acknowledged != acknowledged {
            self.socket.deliver(from, exchange.acknowledged, start_frame, &frames);
        }
        Ok(())
    }

    /// What to send, `ticks` after this was last asked.
    pub(crate) fn packets(&mut self, ticks: u8) -> impl Iterator<Item = (MemberId, InputPacket)> {
        let has_news = std::mem::take(&mut self.has_news);
        let exchanges = self.exchanges.iter_mut();
        exchanges.filter_map(move |(&peer, it)| Some((peer, it.due_packet(ticks, has_news)?)))
    }

    /// How far this peer runs ahead of the others on average, in thousandths of a frame.
    /// Two peers are level when each is equally far past the other's inputs.
    pub(crate) fn milliframes_ahead(&self) -> i32 {
        let gaps = self
            .exchanges
            .values()
            .map(|e| i32::from(e.lead_frames()) - i32::from(e.their_lead_frames));
        gaps.sum::<i32>() * 500 / self.exchanges.len().max(1) as i32
    }

    /// The peer whose inputs are furthest behind.
    pub(crate) fn slowest_peer(&self) -> Option<MemberId> {
        self.exchanges.iter().min_by_key(|(_, exchange)| exchange.received).map(|(&peer, _)| peer)
    }

    /// Whether `inputs` give our seats what we gave them, `ahead` frames past the last committed.
    pub(crate) fn vouches_for(&self, ahead: usize, inputs: &[Input]) -> bool {
        let agrees = |(own, input): (&Option<Input>, &Input)| own.is_none_or(|own| own == *input);
        self.own_inputs.get(ahead).is_some_and(|own| own.iter().zip(inputs).all(agrees))
    }

    /// Corrects wrong predictions, plays one more frame unless that would outrun the window,
    /// and commits every frame that is now certain.
    pub(crate) fn advance(
        &mut self,
        source: InputSource,
        log: &mut ConfirmedLog,
        cues: &mut CueFilter,
    ) -> Result<Advance, RollbackFault> {
        let frame = self.session.current_frame();
        // ggrs keeps the first input given for a frame, so asking again in a stall would lose presses.
        if self.sampled == frame {
            self.sample(source)?;
        }
        let requests = catch_unwind(AssertUnwindSafe(|| self.session.advance_frame()))
            .map_err(|_| RollbackFault("ggrs panicked".to_owned()))??;
        let mut advance =
            Advance { stalled: self.session.current_frame() == frame, rollback_frames: 0 };
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.newest.clone()), None)
                }
                GgrsRequest::LoadGameState { cell, frame: loaded } => {
                    self.newest =
                        cell.load().ok_or_else(|| RollbackFault("a save is missing".to_owned()))?;
                    self.tentative.truncate((loaded - self.committed) as usize);
                    advance.rollback_frames = (frame - loaded) as u32;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.play(inputs.iter().map(|input| input.0), log, cues)
                }
            }
        }
        // Confirmed means received, not simulated: after one more poll this could commit a prediction.
        self.commit(self.session.confirmed_frame() + 1, log, cues);
        if frame == 0 && !advance.stalled && self.delay_frames > 0 {
            self.start_delay()?;
        }
        for outgoing in self.socket.collect() {
            if let Some(exchange) = self.exchanges.get_mut(&outgoing.to) {
                exchange.queue(outgoing.start_frame, outgoing.frames);
            }
        }
        Ok(advance)
    }

    fn sample(&mut self, source: InputSource) -> Result<(), GgrsError> {
        // ggrs fills the delay with copies of the first input, which would repeat its presses.
        let neutral = self.sampled == 0 && self.delay_frames > 0;
        let mut own = [None; MAX_SEATS];
        for (handle, player) in
            self.players.iter().enumerate().filter(|(_, player)| player.is_local)
        {
            let mut input = Input::NONE;
            if let Some(seat) = player.seat {
                input = if neutral {
                    input
                } else {
                    self.newest.axes().keep(source(seat, &self.newest))
                };
                own[usize::from(seat)] = Some(input);
                let expected = &mut self.expected[usize::from(seat)];
                self.has_news |= std::mem::replace(expected, input.sustained()) != input;
            }
            self.session.add_local_input(handle, input)?;
        }
        self.own_inputs.extend(std::iter::repeat_n(
            own,
            if neutral { 1 + usize::from(self.delay_frames) } else { 1 },
        ));
        self.sampled += 1;
        Ok(())
    }

    /// A delay given to the builder stalls the start, and one changed twice can desync.
    fn start_delay(&mut self) -> Result<(), GgrsError> {
        let handles = self.session.local_player_handles();
        handles
            .into_iter()
            .try_for_each(|handle| self.session.set_input_delay(handle, self.delay_frames.into()))
    }

    fn play(
        &mut self,
        inputs: impl Iterator<Item = Input>,
        log: &mut ConfirmedLog,
        cues: &mut CueFilter,
    ) {
        let mut by_seat = [Input::DEPARTED; MAX_SEATS];
        for (seat, input) in self
            .players
            .iter()
            .zip(inputs)
            .filter_map(|(player, input)| Some((player.seat?, input)))
        {
            by_seat[usize::from(seat)] = input;
        }
        let frame = log.play(&self.newest, &by_seat);
        cues.predicted(&frame);
        self.newest = frame.state.clone();
        self.tentative.push_back(frame);
    }

    fn commit(&mut self, confirmed: i32, log: &mut ConfirmedLog, cues: &mut CueFilter) {
        while self.committed < confirmed
            && let Some(frame) = self.tentative.pop_front()
        {
            cues.confirmed(&frame);
            log.commit(frame);
            self.own_inputs.pop_front();
            self.committed += 1;
        }
    }
}
