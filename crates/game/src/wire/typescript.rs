//! Generates the page's types, and checks that the committed copy is current.

use std::{env, fs, path::Path};

use ts_rs::{Config, TS};

use super::*;

const REGENERATE: &str = "RANKA_UPDATE_TYPES=1 cargo test -p ranka-game --lib typescript";

pub(super) fn declaration<T: TS>() -> String {
    let docs = T::docs().unwrap_or_default();
    format!("\n{docs}export {}\n", T::decl(&Config::default()))
}

macro_rules! declare {
    ($($name:ty),* $(,)?) => {
        String::from_iter([$($crate::wire::typescript::declaration::<$name>()),*] as [String; _])
    };
}

pub(super) use declare;

fn generate() -> String {
    let body = declare![
        Colour,
        Sides<u32>,
        RulesName,
        Opponent,
        ColourChoice,
        Placement,
        Goal,
        CustomSurface,
        BoardChoice,
        Purpose,
        StartingPosition,
        NewGame,
        DefaultsRequest,
        Defaults,
        Created,
        MoveRequest,
        Action,
        ActionRequest,
        Rename,
        Committed,
        ErrorCode,
        ErrorDetail,
        ErrorReply,
        Kind,
        Phase,
        Unrolled,
        SurfaceInfo,
        BoardInfo,
        PlayerInfo,
        Stone,
        NodeMove,
        NodeView,
        IllegalReason,
        IllegalPoint,
        SideScore,
        Count,
        ResultReason,
        ResultView,
        Viewer,
        GameView,
        SocketMessage,
        OpenedFile,
        ShapeSize,
        ShapeInfo,
        Shapes,
        ModelSource,
        ModelPreview,
        ModelStage,
        ModelProgress,
        ModelReply,
        Chain,
        Overlays,
        Preview,
        Estimate,
        Hint,
        Trial,
        TrialView,
        ScannedPoint,
        Scan,
        NewRecording,
        Question,
        RecordingView,
        CameraState,
        FrameReply,
        Correction,
        CorrectionRequest,
        QrCode,
        Link,
        Reach,
        NetworkSwitch,
        Links,
        TimeControl,
        ClockFace,
        ClockView,
        OnlineOptions,
        Profile,
        PersonView,
        Me,
        PrivateLink,
        Adoption,
        Offer,
        Say,
        ChatMessage,
        Presence,
        Claim,
        LobbyTerms,
        OnlineView,
        LobbyEntry,
        Lobby,
        Guest,
        Guests,
        Admission,
        Moved,
    ];
    let areas = [
        library::declarations,
        editor::declarations,
        review::declarations,
        engines::declarations,
        diagram::declarations,
        neural::declarations,
        adaptive::declarations,
    ];
    let body = body + &areas.map(|declare| declare()).concat();
    let text = format!("// Generated from crates/game/src/wire by:\n// {REGENERATE}\n{body}");
    text.lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

#[test]
fn typescript_is_current() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../ranka/web/src/api/generated/index.ts");
    if env::var_os("RANKA_UPDATE_TYPES").is_some() {
        fs::write(&path, generate()).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    assert!(
        committed == generate(),
        "the page's types are stale; run: {REGENERATE}"
    );
}
