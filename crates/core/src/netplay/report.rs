//! What a desync leaves behind: the frame, the fields and who stands alone.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::sim::{Checksum, FieldDifference, Line, Name, Setup, State, differences};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DesyncReport {
    pub(crate) version: u32,
    pub(crate) tandem: Line<32>,
    /// Of the peer that wrote the report, such as `x86_64 linux`.
    pub(crate) platform: Line<32>,
    pub(crate) game: Line<32>,
    pub seed: u64,
    pub frame: u32,
    /// The peer that wrote the report comes first.
    pub peers: Vec<PeerState>,
    /// With three or more peers, the one that differs from all the rest.
    pub alone: Option<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeerState {
    pub name: Name,
    /// Missing if this peer's state did not arrive.
    pub hash: Option<Checksum>,
    /// Where it differs from the first peer's.
    pub fields: Vec<FieldDifference>,
}

impl DesyncReport {
    pub const VERSION: u32 = 1;

    /// `states` has each peer's state of `frame`, ours first.
    pub(crate) fn new(setup: &Setup, frame: u32, states: Vec<(Name, Option<State>)>) -> Self {
        let ours = states.first().and_then(|(_, state)| state.as_ref()).map(State::to_json);
        let describe = |(name, state): (Name, Option<State>)| PeerState {
            name,
            hash: state.as_ref().map(State::checksum),
            fields: ours
                .as_ref()
                .zip(state)
                .map(|(ours, state)| differences(ours, &state.to_json()))
                .unwrap_or_default(),
        };
        let peers: Vec<_> = states.into_iter().map(describe).collect();
        Self {
            version: Self::VERSION,
            tandem: Line::new(env!("CARGO_PKG_VERSION")),
            platform: Line::new(&format!("{} {}", std::env::consts::ARCH, std::env::consts::OS)),
            game: Line::new(&setup.options.game),
            seed: setup.seed,
            frame,
            alone: odd_one_out(&peers).map(|index| peers[index].name.clone()),
            peers,
        }
    }

    /// For a desync that the voters have judged, whoever's states it has.
    pub(crate) fn blaming(self, alone: Name) -> Self {
        Self { alone: Some(alone), ..self }
    }

    /// The place in `peers` of the one that stands alone.
    pub(crate) fn odd_one_out(&self) -> Option<usize> {
        odd_one_out(&self.peers)
    }

    /// Where we differ from the first peer that we differ from.
    pub fn fields(&self) -> &[FieldDifference] {
        self.peers
            .iter()
            .map(|peer| peer.fields.as_slice())
            .find(|fields| !fields.is_empty())
            .unwrap_or_default()
    }
}

fn odd_one_out(peers: &[PeerState]) -> Option<usize> {
    let known: Vec<_> = peers.iter().filter(|peer| peer.hash.is_some()).collect();
    let company = |peer: &PeerState| known.iter().filter(|other| other.hash == peer.hash).count();
    let rest_agree = known.len() >= 3 && known.iter().any(|peer| company(peer) == known.len() - 1);
    peers.iter().position(|peer| rest_agree && peer.hash.is_some() && company(peer) == 1)
}

impl fmt::Display for DesyncReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A report may come from anyone, so even its paths and values are cleaned.
        let clean = |text: &dyn ToString| Line::<200>::new(&text.to_string());
        write!(f, "Desync in {} (seed {}) at frame {}", self.game, self.seed, self.frame)?;
        let Some((us, others)) = self.peers.split_first() else { return Ok(()) };
        write!(f, ", as {} saw it (Tandem {} on {}).", us.name, self.tandem, self.platform)?;
        for peer in others {
            match peer.hash {
                None => write!(f, "\nThe state of {} did not arrive.", peer.name)?,
                _ if us.hash.is_none() => {
                    write!(f, "\nThe frame is too old to compare with {}.", peer.name)?
                }
                _ if peer.fields.is_empty() => write!(f, "\n{} has the same state.", peer.name)?,
                _ => write!(f, "\n{} differs:", peer.name)?,
            }
            for field in &peer.fields {
                write!(
                    f,
                    "\n  {}: ours {}, theirs {}",
                    clean(&field.path),
                    clean(&field.ours),
                    clean(&field.theirs)
                )?;
            }
        }
        self.alone
            .iter()
            .try_for_each(|name| write!(f, "\n{name} stands alone: the other peers agree."))
    }
}
