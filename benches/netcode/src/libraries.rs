//! ggrs and fortress-rollback with their defaults, but for the window.

use fortress_rollback as fortress;

use crate::rivals::{Game, Library, Socket};

pub struct Types;

impl ggrs::Config for Types {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Game;
    type Address = usize;
}

impl ggrs::NonBlockingSocket<usize> for Socket<ggrs::Message> {
    fn send_to(&mut self, message: &ggrs::Message, &to: &usize) {
        self.send(to, message.clone(), bincode::serialize(message).unwrap().len());
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        self.receive()
    }
}

pub type Ggrs = ggrs::P2PSession<Types>;

impl Library for Ggrs {
    type Message = ggrs::Message;

    fn start(socket: Socket<Self::Message>, peers: usize, window_frames: u8) -> Self {
        let builder = ggrs::SessionBuilder::new().with_num_players(peers).unwrap();
        let mut builder = builder.with_max_prediction_window(window_frames.into());
        for peer in 0..peers {
            let kind = if peer == socket.me {
                ggrs::PlayerType::Local
            } else {
                ggrs::PlayerType::Remote(peer)
            };
            builder = builder.add_player(kind, peer).unwrap();
        }
        builder.start_p2p_session(socket).unwrap()
    }

    fn poll(&mut self) -> bool {
        self.poll_remote_clients();
        self.events().for_each(drop);
        self.current_state() == ggrs::SessionState::Running
    }

    fn advance(&mut self, seat: usize, held: u8, game: &mut Game) {
        use ggrs::GgrsRequest::*;
        self.add_local_input(seat, held).unwrap();
        for request in self.advance_frame().unwrap() {
            match request {
                SaveGameState { cell, frame } => cell.save(frame, Some(game.clone()), None),
                LoadGameState { cell, .. } => *game = cell.load().unwrap(),
                AdvanceFrame { inputs } => game.step(inputs.iter().map(|it| it.0)),
            }
        }
    }

    fn is_ahead(&self) -> bool {
        self.frames_ahead() > 0
    }
}

impl fortress::Config for Types {
    type Input = u8;
    type State = Game;
    type Address = usize;
}

impl fortress::NonBlockingSocket<usize> for Socket<fortress::Message> {
    fn send_to(&mut self, message: &fortress::Message, &to: &usize) {
        self.send(to, message.clone(), fortress::network::codec::encode(message).unwrap().len());
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, fortress::Message)> {
        self.receive()
    }
}

pub type Fortress = fortress::P2PSession<Types>;

impl Library for Fortress {
    type Message = fortress::Message;

    fn start(socket: Socket<Self::Message>, peers: usize, window_frames: u8) -> Self {
        let builder = fortress::SessionBuilder::new().with_num_players(peers).unwrap();
        let mut builder = builder.with_max_prediction_window(window_frames.into());
        for peer in 0..peers {
            let added = if peer == socket.me {
                builder.add_local_player(peer)
            } else {
                builder.add_remote_player(peer, peer)
            };
            builder = added.unwrap();
        }
        builder.start_p2p_session(socket).unwrap()
    }

    fn poll(&mut self) -> bool {
        self.poll_remote_clients();
        self.events().for_each(drop);
        self.current_state() == fortress::SessionState::Running
    }

    fn advance(&mut self, seat: usize, held: u8, game: &mut Game) {
        use fortress::FortressRequest::*;
        self.add_local_input(fortress::PlayerHandle::new(seat), held).unwrap();
        for request in self.advance_frame().unwrap() {
            match request {
                SaveGameState { cell, frame } => _ = cell.save(frame, Some(game.clone()), None),
                LoadGameState { cell, .. } => *game = cell.load().unwrap(),
                AdvanceFrame { inputs } => game.step(inputs.iter().map(|it| it.0)),
            }
        }
    }

    fn is_ahead(&self) -> bool {
        self.frames_ahead() > 0
    }
}
