//! A model that a player has handed over, and the boards that it can become.

use ranka_surface::Model;

use crate::{
    Refusal,
    boards::UNNAMED,
    opened::{one_line, stem},
    wire::{BoardInfo, ErrorCode, ModelPreview, ModelSource},
};

#[derive(Debug)]
pub struct OpenedModel {
    name: String,
    model: Model,
}

fn refuse(error: ranka_surface::Error) -> Refusal {
    let code = match error {
        ranka_surface::Error::TooLarge => ErrorCode::TooLarge,
        _ => ErrorCode::BadModel,
    };
    Refusal::new(code, error.to_string())
}

impl OpenedModel {
    /// The most bytes in a file.
    pub const MAX_FILE_BYTES: usize = Model::MAX_FILE_BYTES;

    /// Reads one file, and nothing that it names. `progress` hears of the work done, from 0 to 1.
    pub fn read(file_name: &str, file: &[u8], progress: &dyn Fn(f32)) -> Result<Self, Refusal> {
        let model = Model::read(file, &|_| None, progress).map_err(refuse)?;
        let name = Some(one_line(stem(file_name))).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| UNNAMED.to_owned());
        Ok(OpenedModel { name, model })
    }

    /// Refuses a number of points that no model is remeshed to.
    pub fn check_points(points: Option<usize>) -> Result<(), Refusal> {
        let Some(points) = points.filter(|points| !Model::POINTS.contains(points)) else {
            return Ok(());
        };
        let message = ranka_surface::Error::Points(points).to_string();
        Err(Refusal::new(ErrorCode::BadSettings, message))
    }

    /// The points of the model itself, which its size in memory goes by.
    pub fn point_count(&self) -> usize {
        self.model.point_count()
    }

    /// The board of about so many points; without a number, as drawn if that is small enough.
    pub fn preview(
        &self,
        points: Option<usize>,
        progress: &dyn Fn(f32),
    ) -> Result<ModelPreview, Refusal> {
        let board = self
            .model
            .board(&self.name, points, progress)
            .map_err(refuse)?;
        let source = self.model.source();
        Ok(ModelPreview {
            board: BoardInfo::new(&board),
            source: ModelSource {
                points: source.points as u32,
                edges: source.edges as u32,
                components: source.components as u32,
            },
            notes: self.model.notes().to_vec(),
            remeshed: points.is_some() || !self.model.is_playable_as_drawn(),
            min_points: *Model::POINTS.start() as u32,
            max_points: *Model::POINTS.end() as u32,
        })
    }
}
