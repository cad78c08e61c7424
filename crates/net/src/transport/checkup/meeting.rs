//! Opens a room at each meeting place alone, and sets this machine's clock against the relays'.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::{Check, Subject};
use crate::transport::fallback::Fallback;
use crate::transport::native::{self, System};
use crate::transport::rendezvous::{Notice, Rendezvous, Signal, WrongClock};
use crate::transport::{IceServers, NetworkError, Place, Plan, SocketUrl, Venue};

const MEETING_WAIT: Duration = Duration::from_secs(9);

struct Trial {
    subject: Subject,
    url: SocketUrl,
    client: Box<dyn Rendezvous>,
    result: Option<Result<String, String>>,
    wrong_clock: Option<WrongClock>,
}

/// A Tandem server also makes an offer of ICE servers.
pub(super) fn check(plan: &Plan) -> Result<(Vec<Check>, Option<IceServers>), NetworkError> {
    let Venue::Coded(code, place) = &plan.venue else { return Ok((Vec::new(), None)) };
    let mut trials = Vec::new();
    for url in place.urls() {
        let (subject, alone) = match place {
            Place::Server(_) => (Subject::Server, place.clone()),
            _ => (Subject::Nostr, Place::Relays(vec![url.clone()])),
        };
        let mut client = Plan { venue: Venue::Coded(*code, alone), ..plan.clone() }
            .rendezvous(Arc::new(System))?;
        if client.is_rationed() {
            client.signal(None, Signal::Claiming);
        }
        trials.push(Trial { subject, url, client, result: None, wrong_clock: None });
    }
    let until = Instant::now() + MEETING_WAIT;
    let mut offer = None;
    native::wait_until(|| {
        for trial in trials.iter_mut().filter(|trial| trial.result.is_none()) {
            for notice in trial.client.poll(Instant::now()) {
                match notice {
                    Notice::Ice(servers) => offer = Some(servers),
                    Notice::WrongClock(clock) => trial.wrong_clock = Some(clock),
                    notice => trial.result = trial.result.take().or(judge(trial.subject, notice)),
                }
            }
            trial.client.flush(Instant::now());
        }
        trials.iter().all(|trial| trial.result.is_some()) || Instant::now() >= until
    });
    let clock = check_clock(&trials);
    let checks = trials.into_iter().map(|Trial { subject, url, result, .. }| {
        Check::new(subject, Some(url.to_string()), result.unwrap_or(Err("no answer".into())))
    });
    Ok((checks.chain(clock).collect(), offer))
}

/// Logs in at each, and sends nothing.
pub(super) fn check_fallbacks(plan: &Plan) -> Vec<Check> {
    let (mut fallback, until) =
        (Fallback::new(Arc::new(System), &plan.fallbacks), Instant::now() + MEETING_WAIT);
    native::wait_until(|| {
        fallback.need_all(Instant::now());
        fallback.poll(Instant::now());
        fallback.verdicts().all(|(_, verdict)| verdict.is_some()) || Instant::now() >= until
    });
    let checks = fallback.verdicts().map(|(url, verdict)| {
        let result = match verdict {
            Some(Ok(())) => Ok("it lets us in, and so can relay play".into()),
            Some(Err(cause)) => Err(cause.to_string()),
            None => Err("no answer".into()),
        };
        Check::new(Subject::Fallback, Some(url.to_string()), result)
    });
    checks.collect()
}

fn judge(subject: Subject, notice: Notice) -> Option<Result<String, String>> {
    Some(match notice {
        Notice::Ready { host: Some(_), .. } => Ok("it opens rooms and relays play".into()),
        Notice::Ready { .. } if subject == Subject::Nostr => Ok("it passes on our events".into()),
        Notice::Ready { .. } => Ok("it is a plain matchbox server, with no relay".into()),
        Notice::Slowed => Err("it limits this address's rate: try again in a minute".into()),
        Notice::Down(NetworkError::ServerUnreachable { cause, .. }) => Err(cause.to_string()),
        Notice::Down(
            NetworkError::RelaysUnreachable(causes) | NetworkError::RelaysRefuse(causes),
        ) => Err(causes.without_names()),
        Notice::Down(error) => Err(error.to_string()),
        _ => return None,
    })
}

/// Some relays take any date, and one may have a wrong clock of its own, so a third must agree.
fn check_clock(trials: &[Trial]) -> Option<Check> {
    let is_working = |it: &&Trial| it.subject == Subject::Nostr && matches!(it.result, Some(Ok(_)));
    let verdicts: Vec<_> = trials.iter().filter(is_working).map(|it| it.wrong_clock).collect();
    let wrong: Vec<_> = verdicts.iter().flatten().collect();
    let result = match wrong.iter().min_by_key(|clock| clock.by_more_than) {
        _ if verdicts.is_empty() => return None,
        Some(WrongClock { is_slow, by_more_than }) if 3 * wrong.len() >= verdicts.len() => {
            let way = if *is_slow { "slow" } else { "fast" };
            let amount = match by_more_than.as_secs() / 60 {
                0 => String::new(),
                minutes => format!(" by more than {minutes} minutes"),
            };
            Err(format!("it is {way}{amount}, going by the relays; play works, but set it right"))
        }
        _ => Ok("the relays accept its time".into()),
    };
    Some(Check::new(Subject::Clock, None, result))
}
