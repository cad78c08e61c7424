//! Two links, two paths and a clock that the test owns.

use proptest::prelude::*;

use super::*;

const TICK: Duration = Duration::from_millis(20);
const ONE_WAY: Duration = Duration::from_millis(60);

struct End {
    link: Link,
    /// On their way here.
    inbox: VecDeque<(Instant, Path, Vec<u8>)>,
    /// WebRTC brings this end nothing. Its reliable channel keeps what it was given for later.
    deaf: bool,
    held: Vec<Vec<u8>>,
    sent: Vec<(Path, Channel, Vec<u8>)>,
    messages: Vec<Vec<u8>>,
    closed: bool,
}

struct Pair {
    now: Instant,
    ends: [End; 2],
    loss_percent: u32,
}

impl Pair {
    fn new(relay: bool) -> Self {
        let now = Instant::now();
        let mut links = [(); 2].map(|()| Link::new(now));
        links
            .iter_mut()
            .for_each(|link| link.set_relay(if relay { Relay::Up } else { Relay::None }));
        let end = |link| End {
            link,
            inbox: VecDeque::new(),
            deaf: false,
            held: Vec::new(),
            sent: Vec::new(),
            messages: Vec::new(),
            closed: false,
        };
        Self { now, ends: links.map(end), loss_percent: 0 }
    }

    fn on_webrtc(relay: bool) -> Self {
        let mut pair = Self::new(relay);
        pair.ends.iter_mut().for_each(|end| end.link.rtc_connected());
        pair.run(500);
        assert_eq!(pair.paths(), [Some(Path::Rtc); 2]);
        pair
    }

    fn paths(&self) -> [Option<Path>; 2] {
        self.ends.each_ref().map(|end| end.link.path())
    }

    fn closed(&self) -> [bool; 2] {
        self.ends.each_ref().map(|end| end.closed)
    }

    fn send(&mut self, side: usize, bytes: &[u8]) {
        self.ends[side].link.send(self.now, Channel::Reliable, bytes);
    }

    fn set_deaf(&mut self, side: usize, deaf: bool) {
        let end = &mut self.ends[side];
        end.deaf = deaf;
        if !deaf {
            end.inbox.extend(end.held.drain(..).map(|frame| (self.now, Path::Rtc, frame)));
        }
    }

    /// One end's connection to the server breaks and is made again.
    fn bounce_relay(&mut self) {
        for end in &mut self.ends {
            end.inbox.retain(|(_, path, _)| *path != Path::Relay);
            end.link.set_relay(Relay::Up);
        }
    }

    /// Both ends send a datagram each tick, as in play.
    fn run(&mut self, millis: u32) {
        for _ in 0..millis / TICK.as_millis() as u32 {
            self.now += TICK;
            self.step(0);
            self.step(1);
        }
    }

    fn step(&mut self, side: usize) {
        let [end, other] = self.ends.get_disjoint_mut([side, 1 - side]).unwrap();
        while let Some((_, path, frame)) = end.inbox.pop_front_if(|(at, ..)| *at <= self.now) {
            end.link.receive(self.now, path, &frame);
        }
        end.link.tick(self.now);
        end.link.send(self.now, Channel::Unreliable, &[7; 15]);
        while let Some(output) = end.link.poll() {
            match output {
                Output::Send { path, channel, frame } => {
                    end.sent.push((path, channel, frame.clone()));
                    let dice = twox_hash::XxHash32::oneshot(0, &end.sent.len().to_le_bytes());
                    let unlucky = dice % 100 < self.loss_percent;
                    match (path, other.deaf, channel) {
                        (Path::Rtc, _, Channel::Unreliable) if unlucky => {}
                        (Path::Rtc, true, Channel::Reliable) => other.held.push(frame),
                        (Path::Rtc, true, Channel::Unreliable) => {}
                        _ => other.inbox.push_back((self.now + ONE_WAY, path, frame)),
                    }
                }
                Output::Message { channel: Channel::Reliable, bytes } => end.messages.push(bytes),
                Output::Closed => end.closed = true,
                Output::Opened | Output::Message { .. } | Output::Parcel { .. } => {}
            }
        }
    }
}

#[test]
fn nothing_unreliable_goes_over_webrtc_before_the_peers_hello() {
    let mut pair = Pair::new(true);
    pair.run(500);
    pair.ends[0].link.rtc_connected();
    pair.set_deaf(1, true);
    pair.run(1000);
    let unreliable_rtc = |end: &End| {
        end.sent
            .iter()
            .any(|(path, channel, _)| (*path, *channel) == (Path::Rtc, Channel::Unreliable))
    };
    assert!(!unreliable_rtc(&pair.ends[0]));
    pair.ends[1].link.rtc_connected();
    pair.run(200);
    assert!(unreliable_rtc(&pair.ends[0]));
}

#[test]
fn what_a_relay_drops_without_a_word_is_sent_again_once() {
    let mut pair = Pair::new(true);
    for message in [b"one", b"two"] {
        pair.send(0, message);
        pair.run(20);
        pair.ends[1].inbox.retain(|_| message == b"two");
    }
    pair.run(3000);
    assert_eq!(pair.ends[1].messages, [b"one", b"two"]);
    let copies = pair.ends[0].sent.iter().filter(|(.., frame)| frame.ends_with(b"one"));
    assert_eq!(copies.count(), 2);
}

#[test]
fn a_narrow_relay_gets_play_in_under_4_kib_a_second() {
    let mut pair = Pair::new(true);
    pair.ends[0].link.set_relay(Relay::Narrow);
    for _ in 0..10 {
        pair.send(0, &[1; 170]);
        pair.run(1000);
    }
    let packets = Vec::from_iter(pair.ends[0].sent.iter().map(|(.., packet)| packet));
    let bytes: usize = packets.iter().map(|packet| packet.len() + 60).sum();
    let frames = packets.iter().flat_map(|packet| bundle::frames(packet));
    let datagrams = frames.filter(|(header, _)| *header == Header::Datagram).count();
    assert!(bytes < 38_000 && datagrams >= 490, "{bytes} bytes, {datagrams} datagrams");

    pair.ends[0].sent.clear();
    for _ in 0..500 {
        pair.ends[0].link.send(pair.now, Channel::Unreliable, &[7; 80]);
        pair.run(20);
    }
    let bytes: usize = pair.ends[0].sent.iter().map(|(.., packet)| packet.len() + 60).sum();
    assert!((30_000..38_000).contains(&bytes), "too many are thinned out: {bytes}");
}

#[test]
fn play_costs_one_byte_a_datagram_and_nothing_else() {
    let mut pair = Pair::on_webrtc(true);
    pair.ends[0].sent.clear();
    pair.run(10_000);
    assert_eq!(pair.ends[0].sent.len(), 500);
    assert!(
        pair.ends[0].sent.iter().all(|(path, _, frame)| *path == Path::Rtc && frame.len() == 16)
    );
}

#[test]
fn small_messages_survive_loss_without_the_reliable_channel() {
    let mut pair = Pair { loss_percent: 25, ..Pair::on_webrtc(false) };
    pair.ends[0].sent.clear();
    let messages: Vec<_> = (0..40).map(|number| vec![number; 170]).collect();
    for message in &messages {
        pair.send(0, message);
        pair.run(1000);
    }
    pair.run(2000);
    assert_eq!(pair.ends[1].messages, messages);
    assert!(pair.ends[0].sent.iter().all(|(_, channel, _)| *channel == Channel::Unreliable));
}

#[test]
fn in_play_reliable_messages_and_their_acknowledgements_add_no_packet() {
    let mut pair = Pair::on_webrtc(true);
    pair.ends.iter_mut().for_each(|end| end.sent.clear());
    pair.send(0, b"one");
    pair.send(0, b"two");
    pair.run(1000);
    assert_eq!(pair.ends[1].messages, [b"one", b"two"]);
    assert!(pair.ends[0].link.outgoing.is_delivered());
    assert_eq!(pair.ends.each_ref().map(|end| end.sent.len()), [50; 2]);
}

#[test]
fn moves_to_the_relay_and_back_even_if_only_one_direction_fails() {
    for deaf_sides in [&[0][..], &[0, 1]] {
        let mut pair = Pair::on_webrtc(true);
        deaf_sides.iter().for_each(|&side| pair.set_deaf(side, true));
        pair.send(1, b"during");
        pair.run(1800);
        assert_eq!(pair.paths(), [Some(Path::Relay); 2]);
        assert_eq!(pair.ends[0].messages, [b"during"]);
        pair.run(5000);
        assert_eq!(pair.paths(), [Some(Path::Relay); 2]);
        deaf_sides.iter().for_each(|&side| pair.set_deaf(side, false));
        pair.run(1000);
        assert_eq!(pair.paths(), [Some(Path::Rtc); 2]);
        assert_eq!(pair.ends[0].messages, [b"during"]);
    }
}

#[test]
fn a_peer_that_loses_only_its_server_stays_and_a_dead_one_goes() {
    for dead in [false, true] {
        let mut pair = Pair::on_webrtc(true);
        pair.set_deaf(0, dead);
        pair.ends[0].link.set_relay(Relay::None);
        pair.ends[0].link.doubt(pair.now);
        pair.run(2100);
        assert_eq!(pair.closed(), [dead, false]);
        assert_eq!(pair.paths()[0], Some(Path::Rtc));
    }
}

#[test]
fn mere_silence_never_closes_a_link() {
    let mut pair = Pair::on_webrtc(false);
    pair.set_deaf(0, true);
    pair.run(60_000);
    assert_eq!(pair.closed(), [false; 2]);
}

#[test]
fn nothing_enters_the_reliable_channel_in_an_outage() {
    let mut pair = Pair::on_webrtc(false);
    (0..2).for_each(|side| pair.set_deaf(side, true));
    pair.run(3000);
    pair.send(0, &[1; 5000]);
    pair.run(20_000);
    assert!(pair.ends[1].held.is_empty());
    (0..2).for_each(|side| pair.set_deaf(side, false));
    pair.run(200);
    assert_eq!(pair.ends[1].messages, [[1; 5000]]);
}

#[test]
fn a_link_that_never_opens_ends_within_20_seconds() {
    let mut pair = Pair::new(false);
    pair.run(14_500);
    assert_eq!(pair.closed(), [false; 2]);
    pair.run(2500);
    assert_eq!(pair.closed(), [true; 2]);
}

#[test]
fn closing_delivers_first_and_waits_no_longer_than_that() {
    let mut pair = Pair::on_webrtc(true);
    pair.send(0, b"last");
    pair.ends[0].link.close(pair.now);
    pair.run(200);
    assert_eq!(pair.closed(), [true; 2]);
    assert_eq!(pair.ends[1].messages, [b"last"]);
}

#[test]
fn a_peer_that_takes_nothing_is_dropped_before_memory_runs_out() {
    let mut pair = Pair::on_webrtc(false);
    pair.set_deaf(1, true);
    (0..600).for_each(|_| pair.send(0, &[0; 32 * 1024]));
    pair.run(20);
    assert!(pair.ends[0].closed);
    assert!(pair.ends[1].held.len() < 8, "only a window of them was handed to WebRTC");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: prop::test_runner::RngSeed::Fixed(5),
        ..ProptestConfig::default()
    })]

    #[test]
    fn reliable_messages_arrive_once_and_in_order_whatever_the_paths_do(
        steps in prop::collection::vec((0..8, 0..2usize, 0..1800u32), 1..60),
        loss_percent in 0..50u32,
    ) {
        let mut pair = Pair { loss_percent, ..Pair::on_webrtc(true) };
        let mut sent: [Vec<Vec<u8>>; 2] = Default::default();
        for (number, (action, side, amount)) in steps.into_iter().enumerate() {
            match action {
                0 => pair.set_deaf(side, !pair.ends[side].deaf),
                1 => pair.bounce_relay(),
                2 => for end in &mut pair.ends {
                    end.held.clear();
                    end.inbox.retain(|(_, path, _)| *path != Path::Rtc);
                    end.link.rtc_ended();
                    end.link.rtc_connected();
                },
                3 | 4 => pair.run(amount),
                _ => for part in 0..5 {
                    let message = [part, number as u8].repeat((amount as usize * 9) >> (3 * part));
                    pair.send(side, &message);
                    sent[side].push(message);
                },
            }
            pair.run(20);
        }
        pair.run(20_000);
        prop_assert!(pair.ends[0].messages == sent[1] && pair.ends[1].messages == sent[0]);
        prop_assert!(pair.ends.iter().all(|end| end.link.outgoing.is_delivered()));
    }

    #[test]
    fn no_frame_panics_a_link(tag in 0..14u8, rest in prop::collection::vec(any::<u8>(), 0..24)) {
        let mut pair = Pair::on_webrtc(true);
        pair.send(0, b"unacknowledged");
        pair.ends[0].link.receive(pair.now, Path::Relay, &[&[tag], &rest[..]].concat());
        pair.run(200);
        prop_assert_eq!(&pair.ends[1].messages, &[b"unacknowledged"]);
    }
}

#[test]
fn the_longest_message_goes_in_pieces_that_any_path_takes() {
    let lengths = [Channel::Reliable.max_bytes(), 5, PIECE_BYTES, PIECE_BYTES + 1, 0];
    let messages = lengths.map(|length| Vec::from_iter((0..length).map(|at| (at % 251) as u8)));
    let mut pair = Pair::on_webrtc(true);
    pair.loss_percent = 20;
    messages.iter().for_each(|bytes| pair.send(0, bytes));
    pair.run(40);
    pair.set_deaf(1, true);
    pair.run(5000);
    assert!(pair.ends[1].messages == messages && pair.paths()[0] == Some(Path::Relay));
    assert!(pair.ends[0].sent.iter().all(|(.., frame)| frame.len() < PIECE_BYTES + 32));
}

#[test]
fn pieces_without_end_close_the_link() {
    let mut pair = Pair::on_webrtc(false);
    for number in 0..=(Channel::Reliable.max_bytes() / PIECE_BYTES) as u64 {
        assert!(pair.ends[0].link.is_open());
        let frame = Header::Piece { number, received: 0 }.frame(&[0; PIECE_BYTES]);
        pair.ends[0].link.receive(pair.now, Path::Rtc, &frame);
    }
    assert!(!pair.ends[0].link.is_open());
}
