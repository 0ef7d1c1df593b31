use ranka_game::{Command, Person, editor::Actor, wire::ErrorCode};
use serde_json::{Value, from_value, json};

use super::{Desk, owner};

fn guest(name: &str) -> Actor {
    Actor {
        owner: false,
        ids: vec![format!("secret {name}")],
        person: Some(Person {
            id: format!("secret {name}"),
            handle: name.to_lowercase(),
            name: name.into(),
            rank: String::new(),
        }),
    }
}

#[test]
fn only_the_one_in_control_edits_and_only_the_owner_passes_it() {
    let mut desk = Desk::new("(;SZ[9])");
    let ask = |desk: &mut Desk, actor, request: Value| {
        let command = Command::Present(actor, from_value(request).unwrap());
        desk.submit(command).map_err(|refusal| refusal.code)
    };
    let editors = |desk: &mut Desk| {
        let edit = json!({ "type": "move", "node": 0, "at": "E5" });
        [owner(), guest("Kuro"), guest("Shiro")].map(|who| desk.edit_as(who, edit.clone()).is_ok())
    };
    let [start, stop, raise, back] =
        ["start", "stop", "ask", "take-back"].map(|t| json!({ "type": t }));
    let hand = json!({ "type": "hand", "to": "kuro" });
    let desk = &mut desk;
    assert_eq!(
        ask(desk, guest("Kuro"), raise.clone()),
        Err(ErrorCode::WrongPhase)
    );
    assert_eq!(
        ask(desk, guest("Kuro"), start.clone()),
        Err(ErrorCode::Forbidden)
    );
    assert_eq!(
        [(); 2].map(|()| ask(desk, owner(), start.clone())),
        [Ok(2); 2]
    );
    assert_eq!(ask(desk, owner(), hand.clone()), Err(ErrorCode::NotFound));
    assert_eq!(
        [(); 2].map(|()| ask(desk, guest("Kuro"), raise.clone())),
        [Ok(3); 2]
    );
    assert_eq!(editors(desk), [true, false, false]);
    assert_eq!(
        ask(desk, guest("Kuro"), hand.clone()),
        Err(ErrorCode::Forbidden)
    );

    ask(desk, owner(), hand.clone()).unwrap();
    desk.document = desk.reloaded();
    assert_eq!(editors(desk), [false, true, false]);
    assert!(!json!(desk.view()).to_string().contains("secret"));
    assert_eq!(
        ask(desk, guest("Shiro"), back.clone()),
        Err(ErrorCode::Forbidden)
    );
    ask(desk, guest("Kuro"), back).unwrap();
    assert_eq!(editors(desk), [true, false, false]);

    ask(desk, guest("Kuro"), raise).unwrap();
    ask(desk, owner(), hand).unwrap();
    ask(desk, owner(), stop).unwrap();
    assert_eq!(editors(desk), [true, false, false]);
    desk.undo();
    assert_eq!(desk.sgf(), "(;SZ[9])");
}
