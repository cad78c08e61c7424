//! Asks STUN servers how they see us.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::thread;
use std::time::Duration;

use rtc_stun::message::{BINDING_REQUEST, Getter, Message, TransactionId};
use rtc_stun::xoraddr::XorMappedAddress;
use web_time::Instant;

use crate::transport::Address;

const TRIES: usize = 5;
const WAIT: Duration = Duration::from_millis(500);
const MAX_DATAGRAM_BYTES: usize = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::transport) enum Answer {
    UnknownName,
    Silence,
    Seen { by: SocketAddr, as_address: SocketAddr, is_local: bool },
}

impl Answer {
    pub(in crate::transport) fn seen(&self) -> Option<SocketAddr> {
        if let Self::Seen { as_address, .. } = self { Some(*as_address) } else { None }
    }
}

struct Question {
    server: SocketAddr,
    request: Message,
}

fn question(server: &Address, from: IpAddr) -> Option<Question> {
    let server =
        server.to_string().to_socket_addrs().ok()?.find(|it| it.is_ipv4() == from.is_ipv4())?;
    let mut request = Message::new();
    request.build(&[Box::new(TransactionId::new()), Box::new(BINDING_REQUEST)]).ok()?;
    Some(Question { server, request })
}

/// All are asked from one socket, so that answers which differ show a symmetric NAT.
pub(in crate::transport) fn ask(servers: &[Address], from: IpAddr) -> Vec<Answer> {
    let questions: Vec<_> = thread::scope(|scope| {
        let lookups: Vec<_> =
            servers.iter().map(|it| scope.spawn(move || question(it, from))).collect();
        lookups.into_iter().map(|lookup| lookup.join().ok().flatten()).collect()
    });
    let unanswered =
        |it: &Option<_>| if it.is_some() { Answer::Silence } else { Answer::UnknownName };
    let mut answers: Vec<_> = questions.iter().map(unanswered).collect();
    let Ok(socket) = UdpSocket::bind((from, 0)) else { return answers };
    for _ in 0..TRIES {
        let open = questions.iter().zip(&answers).filter(|(_, answer)| **answer == Answer::Silence);
        for question in open.filter_map(|(question, _)| question.as_ref()) {
            _ = socket.send_to(&question.request.raw, question.server);
        }
        let until = Instant::now() + WAIT;
        while answers.contains(&Answer::Silence) && Instant::now() < until {
            let Some((id, as_address)) = receive(&socket) else { continue };
            for (question, answer) in questions.iter().zip(&mut answers) {
                if let Some(question) =
                    question.as_ref().filter(|it| it.request.transaction_id == id)
                {
                    let mut interfaces = if_addrs::get_if_addrs().into_iter().flatten();
                    let is_local = interfaces.any(|interface| interface.ip() == as_address.ip());
                    *answer = Answer::Seen { by: question.server, as_address, is_local };
                }
            }
        }
    }
    answers
}

fn receive(socket: &UdpSocket) -> Option<(TransactionId, SocketAddr)> {
    let mut datagram = [0; MAX_DATAGRAM_BYTES];
    socket.set_read_timeout(Some(WAIT)).ok()?;
    let length = socket.recv(&mut datagram).ok()?;
    let (mut reply, mut mapped) = (Message::new(), XorMappedAddress::default());
    reply.unmarshal_binary(&datagram[..length]).ok()?;
    mapped.get_from(&reply).ok()?;
    Some((reply.transaction_id, SocketAddr::new(mapped.ip, mapped.port)))
}
