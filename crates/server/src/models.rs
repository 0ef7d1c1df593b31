//! Uploaded models, kept in memory while their owners choose a board, and the work on them.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use ranka_game::{
    OpenedModel, Refusal,
    wire::{ModelPreview, ModelProgress, ModelReply, ModelStage},
};
use tokio::{sync::watch, time::timeout};

use crate::{
    error::{ApiError, ApiResult},
    limits::stated::{MESH_QUEUE, MODELS, MODELS_OF_AN_OWNER, POINTS_OF_MODELS},
    locked,
    queue::{FairQueue, Ticket},
    secret,
};

const MAX_PREVIEWS_OF_A_MODEL: usize = 8;
/// How long a request waits for its preview before it is told the progress.
const HOLD: Duration = Duration::from_millis(250);

const WAITING: ModelProgress = ModelProgress {
    stage: ModelStage::Waiting,
    fraction: 0.0,
};

pub struct Models {
    /// The one used last comes last.
    uploads: Mutex<VecDeque<Arc<Upload>>>,
    pub queue: FairQueue,
}

struct Upload {
    id: String,
    owner: String,
    state: watch::Sender<State>,
}

enum State {
    Reading(ModelProgress),
    Refused(Refusal),
    Read(Boards),
}

struct Boards {
    model: Arc<OpenedModel>,
    /// By the points asked for, the newest last.
    made: VecDeque<(Option<usize>, Result<ModelPreview, Refusal>)>,
    /// A model has one job at a time, so sizes that a slider passes over never queue up.
    job: Option<ModelProgress>,
}

impl State {
    fn read(model: OpenedModel) -> State {
        State::Read(Boards {
            model: Arc::new(model),
            made: VecDeque::new(),
            job: None,
        })
    }

    fn progress(&self) -> ModelProgress {
        match self {
            State::Reading(progress) => *progress,
            State::Read(boards) => boards.job.unwrap_or(WAITING),
            State::Refused(_) => WAITING,
        }
    }
}

impl Upload {
    fn point_count(&self) -> usize {
        match &*self.state.borrow() {
            State::Read(boards) => boards.model.point_count(),
            _ => 0,
        }
    }

    /// Wakes nobody: progress is looked at when a request has waited long enough.
    fn report(&self, stage: ModelStage, fraction: f32) {
        self.state.send_if_modified(|state| {
            match state {
                State::Reading(progress)
                | State::Read(Boards {
                    job: Some(progress),
                    ..
                }) => {
                    *progress = ModelProgress { stage, fraction };
                }
                _ => {}
            }
            false
        });
    }
}

impl Models {
    pub fn new() -> Arc<Models> {
        Arc::new(Models {
            uploads: Mutex::default(),
            queue: FairQueue::new(&MESH_QUEUE),
        })
    }

    /// Starts to read a file, and returns the model's id at once.
    pub fn add(
        self: &Arc<Self>,
        owner: &str,
        name: String,
        file: Vec<u8>,
        ticket: Ticket,
    ) -> String {
        let upload = self.insert(owner, State::Reading(WAITING));
        let read = move |upload: &Upload| {
            OpenedModel::read(&name, &file, &|done| {
                upload.report(ModelStage::Reading, done)
            })
        };
        self.start(ticket, &upload, read, |state, model| {
            *state = model.map_or_else(State::Refused, State::read);
        });
        upload.id.clone()
    }

    /// Keeps a model that has been read already, and returns its id.
    pub fn keep(&self, owner: &str, model: OpenedModel) -> String {
        self.insert(owner, State::read(model)).id.clone()
    }

    /// The board of about so many points, or after a moment how far the work has come.
    pub async fn preview(
        self: &Arc<Self>,
        owners: &[&str],
        id: &str,
        points: Option<usize>,
    ) -> ApiResult<ModelReply> {
        let upload = self
            .find(owners, id)
            .ok_or_else(|| Refusal::forgotten("model"))?;
        OpenedModel::check_points(points)?;
        let mut changes = upload.state.subscribe();
        let finished = async {
            loop {
                if let Some(preview) = self.made_or_begun(&upload, points).transpose() {
                    return preview;
                }
                // This cannot fail while `upload` holds the sender.
                let _ = changes.changed().await;
            }
        };
        Ok(match timeout(HOLD, finished).await {
            Ok(preview) => ModelReply::Ready {
                preview: Box::new(preview?),
            },
            Err(_) => ModelReply::Working {
                progress: upload.state.borrow().progress(),
            },
        })
    }

    /// The preview if it has been made. If not, and the model is idle, work on it begins.
    fn made_or_begun(
        self: &Arc<Self>,
        upload: &Arc<Upload>,
        points: Option<usize>,
    ) -> ApiResult<Option<ModelPreview>> {
        let (mut made, mut idle) = (None, None);
        upload.state.send_if_modified(|state| {
            match state {
                State::Reading(_) => {}
                State::Refused(refusal) => made = Some(Err(refusal.clone())),
                State::Read(boards) => {
                    let found = boards.made.iter().find(|(asked, _)| *asked == points);
                    made = found.map(|(_, preview)| preview.clone());
                    if made.is_none() && boards.job.is_none() {
                        let ticket = self.queue.join(&upload.owner, 0);
                        boards.job = ticket.is_ok().then_some(WAITING);
                        idle = Some((ticket, boards.model.clone()));
                    }
                }
            }
            false
        });
        if let Some((ticket, model)) = idle {
            let remesh = move |upload: &Upload| {
                model.preview(points, &|done| upload.report(ModelStage::Remeshing, done))
            };
            self.start(ticket?, upload, remesh, move |state, preview| {
                if let State::Read(boards) = state {
                    if boards.made.len() == MAX_PREVIEWS_OF_A_MODEL {
                        boards.made.pop_front();
                    }
                    boards.made.push_back((points, preview));
                    boards.job = None;
                }
            });
        }
        Ok(made.transpose()?)
    }

    /// Does the work in its turn, unless the model has been forgotten by then.
    fn start<T: Send + 'static>(
        self: &Arc<Self>,
        ticket: Ticket,
        upload: &Arc<Upload>,
        work: impl FnOnce(&Upload) -> Result<T, Refusal> + Send + 'static,
        finish: impl FnOnce(&mut State, Result<T, Refusal>) + Send + 'static,
    ) {
        let (models, upload) = (self.clone(), Arc::downgrade(upload));
        tokio::spawn(async move {
            let worked_on = upload.clone();
            let done = ticket.run(move || Some(work(&*worked_on.upgrade()?))).await;
            let done = done.unwrap_or_else(|ApiError { code, message, .. }| {
                Some(Err(Refusal { code, message }))
            });
            let Some((upload, done)) = upload.upgrade().zip(done) else {
                return;
            };
            upload.state.send_modify(|state| finish(state, done));
            trim(&mut models.uploads());
        });
    }

    fn uploads(&self) -> MutexGuard<'_, VecDeque<Arc<Upload>>> {
        locked(&self.uploads)
    }

    fn insert(&self, owner: &str, state: State) -> Arc<Upload> {
        let upload = Arc::new(Upload {
            id: secret::generate(),
            owner: owner.to_owned(),
            state: watch::Sender::new(state),
        });
        let mut uploads = self.uploads();
        let own = (0..uploads.len())
            .rev()
            .filter(|&i| uploads[i].owner == owner);
        if let Some(oldest) = own.into_iter().nth(MODELS_OF_AN_OWNER - 1) {
            uploads.remove(oldest);
        }
        uploads.push_back(upload.clone());
        trim(&mut uploads);
        upload
    }

    fn find(&self, owners: &[&str], id: &str) -> Option<Arc<Upload>> {
        let mut uploads = self.uploads();
        let is_it = |upload: &Arc<Upload>| upload.id == id && owners.contains(&&*upload.owner);
        let place = uploads.iter().position(is_it)?;
        let upload = uploads.remove(place)?;
        uploads.push_back(upload.clone());
        Some(upload)
    }
}

fn trim(uploads: &mut VecDeque<Arc<Upload>>) {
    let points = |uploads: &VecDeque<Arc<Upload>>| -> usize {
        uploads.iter().map(|upload| upload.point_count()).sum()
    };
    while uploads.len() > MODELS || (uploads.len() > 1 && points(uploads) > POINTS_OF_MODELS) {
        uploads.pop_front();
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

    fn add(models: &Arc<Models>, owner: &str) -> String {
        let ticket = models.queue.join(owner, TRIANGLE.len()).unwrap();
        models.add(owner, "a.obj".into(), TRIANGLE.into(), ticket)
    }

    #[tokio::test]
    async fn a_model_waits_for_a_worker_and_says_so() {
        let models = Models::new();
        let (busy, freed) = std::sync::mpsc::channel::<()>();
        let mut other = Box::pin(models.queue.run("other", move || freed.recv()));
        assert!((&mut other).now_or_never().is_none());
        let id = add(&models, "own");
        let ask = || models.preview(&["own"], &id, None);
        assert_eq!(
            ask().await.unwrap(),
            ModelReply::Working { progress: WAITING }
        );
        drop(busy);
        while let ModelReply::Working { .. } = ask().await.unwrap() {}
        assert_eq!(models.queue.stats().jobs, 0);
    }

    #[tokio::test]
    async fn the_models_used_longest_ago_are_forgotten() {
        let models = Models::new();
        let has = |owner, id: &String| models.find(&[owner], id).is_some();
        let other = add(&models, "other");
        let own: Vec<_> = (0..MODELS_OF_AN_OWNER)
            .map(|_| add(&models, "own"))
            .collect();
        assert!(has("own", &own[0]));
        add(&models, "own");
        assert!(has("own", &own[0]) && !has("own", &own[1]) && has("other", &other));
        for guest in 0..MODELS {
            add(&models, &guest.to_string());
        }
        assert!(!has("other", &other));
        assert_eq!(models.uploads().len(), MODELS);
    }
}
