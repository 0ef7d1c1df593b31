//! The network that the engine thinks with: Ranka's own, or one of KataGo's where that can play.

use std::io::Read;
use std::sync::{Arc, LazyLock};

use ranka_katago::{Customs, Model, ModelError, Precision};
use ranka_rules::{Board, Rules};

use crate::{GraphError, GraphNetwork};

/// Many times the built-in network.
const MAX_GRAPH_BYTES: u64 = 64 << 20;

/// Why a file is not a network that Ranka can run.
#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Graph(#[from] GraphError),
    #[error("it is neither one of KataGo's networks nor one of Ranka's")]
    Unknown,
    #[error(transparent)]
    KataGo(ModelError),
    #[error("a network of Ranka's own kind is at most 64 MiB")]
    TooLarge,
    #[error(transparent)]
    Unreadable(#[from] std::io::Error),
}

#[derive(Clone, Debug)]
pub struct Network {
    graph: Arc<GraphNetwork>,
    katago: Option<Arc<Model>>,
    customs: Option<Customs>,
}

impl Network {
    /// The network that is compiled into the program.
    pub fn built_in() -> Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = include_bytes!("../weights/ranka.safetensors");
            Arc::new(Network::from_bytes(bytes).expect("the committed weights are a network"))
        });
        NETWORK.clone()
    }

    /// Reads a network made by `training/`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, GraphError> {
        Ok(Network {
            graph: Arc::new(GraphNetwork::from_bytes(bytes)?),
            katago: None,
            customs: None,
        })
    }

    /// Reads a network of either kind. `precision` is for KataGo's, and is by default the fastest.
    pub fn read(
        mut source: impl Read,
        precision: Option<Precision>,
    ) -> Result<Network, NetworkError> {
        let mut bytes = Vec::new();
        source.by_ref().take(9).read_to_end(&mut bytes)?;
        // A safetensors file begins with the length of its JSON header.
        if let [_, _, _, _, 0, 0, 0, 0, b'{'] = bytes[..] {
            source.take(MAX_GRAPH_BYTES).read_to_end(&mut bytes)?;
            if bytes.len() as u64 > MAX_GRAPH_BYTES {
                return Err(NetworkError::TooLarge);
            }
            return Ok(Network::from_bytes(&bytes)?);
        }
        match Model::read(bytes.chain(source), precision) {
            Ok(model) => Ok(Network {
                katago: Some(Arc::new(model)),
                ..Network::clone(&Network::built_in())
            }),
            Err(ModelError::NotANetwork) => Err(NetworkError::Unknown),
            Err(error) => Err(NetworkError::KataGo(error)),
        }
    }

    /// The same network, told of choices of rule that a game does not hold.
    pub fn with_customs(&self, customs: Customs) -> Network {
        Network {
            customs: Some(customs),
            ..self.clone()
        }
    }

    pub fn customs(&self, rules: Rules) -> Customs {
        self.customs.unwrap_or(Customs::of(rules))
    }

    /// What plays on the boards that KataGo's network cannot.
    pub fn graph(&self) -> &GraphNetwork {
        &self.graph
    }

    pub fn katago(&self) -> Option<&Model> {
        self.katago.as_deref()
    }

    /// KataGo's network, if there is one and it plays on this board.
    pub fn katago_on(&self, board: &Board) -> Option<&Model> {
        self.katago().filter(|_| ranka_katago::plays_on(board))
    }
}
