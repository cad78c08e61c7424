use super::*;

fn secret() -> Secret {
    Secret::of("7KQ2M-X9TB4".parse().unwrap())
}

fn pair() -> [Cipher; 2] {
    let mut greeting = Greeting::new(&secret(), b"Ann").unwrap();
    let (greeted, hers) = Greeted::read(&secret(), &greeting.packet).unwrap();
    let (bob, reply) = greeted.reply(b"Bob").unwrap();
    let (ann, his) = greeting.finish(&reply).unwrap();
    assert_eq!([hers, his], [b"Ann", b"Bob"]);
    [ann, bob]
}

fn each_alteration(packet: &Packet) -> impl Iterator<Item = Packet> {
    let flip = |bit: usize| {
        let mut altered = packet.clone();
        altered.0[bit / 8] ^= 1 << (bit % 8);
        altered
    };
    (8..packet.0.len() * 8).step_by(3).map(flip)
}

#[test]
fn a_handshake_takes_the_code_and_no_change_on_the_way() {
    let mut greeting = Greeting::new(&secret(), b"card").unwrap();
    assert!(Greeted::read(&Secret::NONE, &greeting.packet).is_none());
    assert!(each_alteration(&greeting.packet).all(|it| Greeted::read(&secret(), &it).is_none()));
    let (_, reply) = Greeted::read(&secret(), &greeting.packet).unwrap().0.reply(b"").unwrap();
    assert!(each_alteration(&reply).all(|altered| greeting.finish(&altered).is_none()));
    assert!(greeting.finish(&reply).is_some());
}

#[test]
fn whoever_carries_a_packet_can_neither_read_alter_repeat_reflect_nor_forge_it() {
    let ([mut ann, mut bob], [mut other, _]) = (pair(), pair());
    assert!(ann.binding == bob.binding && ann.binding != other.binding);
    let lane = Lane::Reliable;
    let sealed = ann.seal(lane, b"hard drop").unwrap();
    assert_eq!(sealed.kind(), Some(Kind::Sealed(lane)));
    assert!(!sealed.0.windows(4).any(|bytes| bytes == b"drop"));
    assert!(each_alteration(&sealed).all(|altered| bob.open(lane, &altered).is_none()));
    assert_eq!(bob.open(lane, &other.seal(lane, b"hard drop").unwrap()), None);
    assert_eq!(ann.open(lane, &sealed), None);
    assert_eq!(bob.open(lane, &sealed).unwrap(), b"hard drop");
    assert_eq!(bob.open(lane, &sealed), None);
}

#[test]
fn a_packet_may_be_overtaken_by_127_of_its_own_lane_and_by_any_number_of_another() {
    let [mut ann, mut bob] = pair();
    let held_up = ann.seal(Lane::Reliable, b"").unwrap();
    let lane = Lane::Unreliable;
    let packets = Vec::from_iter((0..1000).map(|_| ann.seal(lane, b"").unwrap()));
    let opened = packets.iter().rev().filter(|packet| bob.open(lane, packet).is_some());
    assert_eq!(opened.count(), 128);
    assert!(bob.open(Lane::Reliable, &held_up).is_some());
    assert_eq!(packets[999].0.len(), 2 + TAG_BYTES);
}
