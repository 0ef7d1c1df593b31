//! Generates the page's types, and checks that the committed copy is current.

use std::{env, fs, path::Path};

use ts_rs::{Config, TS};

use super::*;

const REGENERATE: &str = "RANKA_UPDATE_TYPES=1 cargo test -p ranka-game --lib typescript";

fn declaration<T: TS>() -> String {
    let docs = T::docs().unwrap_or_default();
    format!("\n{docs}export {}\n", T::decl(&Config::default()))
}

fn generate() -> String {
    macro_rules! declarations {
        ($($name:ty),* $(,)?) => { [$(declaration::<$name>()),*].concat() };
    }
    let body = declarations![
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
        GameSummary,
        Library,
        Opened,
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
