//! What sockets and held requests are told.

use std::{io::ErrorKind, net::TcpStream};

use serde_json::{Value, json};
use tungstenite::{
    Message, WebSocket, client::IntoClientRequest, protocol::frame::coding::CloseCode,
};

use crate::harness::{Game, PATIENCE, Server};

struct Page(WebSocket<TcpStream>);

impl Page {
    fn open(server: &Server, game: &Game, cookie: &str) -> Page {
        let authority = server.address.strip_prefix("http://").unwrap();
        let address = format!("ws://{authority}{}/socket?changes=true", game.path);
        let mut request = address.into_client_request().unwrap();
        request
            .headers_mut()
            .insert("cookie", cookie.parse().unwrap());
        let stream = TcpStream::connect(authority).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Page(tungstenite::client(request, stream).unwrap().0)
    }

    fn message_where(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = std::time::Instant::now() + PATIENCE;
        loop {
            assert!(std::time::Instant::now() < deadline, "it never came");
            if let Message::Text(text) = self.0.read().unwrap() {
                let message = serde_json::from_str(&text).unwrap();
                if is_wanted(&message) {
                    return message;
                }
            }
        }
    }

    fn change(&mut self) -> Value {
        self.message_where(|message| message["type"] != "presence" && message["type"] != "beat")
    }

    fn sees(&mut self, black: bool, white: bool, spectators: u32) {
        let presence = json!({ "black": black, "white": white, "spectators": spectators });
        self.message_where(|message| message["presence"] == presence);
    }
}

#[test]
fn followers_get_short_changes_and_see_each_other_come_and_go() {
    let (_folder, server) = Server::fresh();
    let cookies = ["First", "Second", "Third"].map(|name| server.visitor().name(name, "").cookie());
    let [black, white, third] = cookies
        .each_ref()
        .map(|cookie| server.visitor().with("cookie", cookie));
    let game = black.create(json!({ "board": "9", "online": {} }));
    let mut pages = cookies.map(|cookie| Page::open(&server, &game, &cookie));
    let mut changes = || pages.each_mut().map(Page::change);
    assert!(
        changes()
            .iter()
            .all(|first| first["game"]["phase"] == "waiting")
    );

    white.join(&game);
    assert_eq!(
        changes().map(|joined| joined["game"]["you"]["seats"].clone()),
        [json!(["black"]), json!(["white"]), json!([])]
    );
    black.play(&game, 1, "E5");
    assert!(
        changes()
            .iter()
            .all(|change| change["moved"]["seq"] == 3 && change["moved"]["at"] == "E5")
    );
    third.say(&game, "C3 is good");
    assert_eq!(
        changes().map(|said| (said["seq"].clone(), said["message"]["text"].clone())),
        [
            (json!(4), json!(null)),
            (json!(4), json!(null)),
            (json!(4), json!("C3 is good")),
        ]
    );
    white.act(&game, "resign");
    assert!(
        changes()
            .iter()
            .all(|end| end["game"]["online"]["chat"][0]["text"] == "C3 is good")
    );

    let [_black, white, _third] = pages;
    let mut late = Page::open(&server, &game, "");
    late.sees(true, true, 2);
    drop(white);
    late.sees(true, false, 2);
}

#[test]
fn held_requests_tell_the_same() {
    let (_folder, server) = Server::fresh();
    let (game, black, white) = server.pair(json!({}));
    let news = |query: &str| {
        white
            .get(&format!("{}/news?changes=true&{query}", game.path))
            .json()
    };
    assert_eq!(
        news("after=2")["presence"],
        json!({ "black": false, "white": true, "spectators": 0 })
    );
    black.play(&game, 1, "E5");
    assert_eq!(news("after=2&presence=false,true,0")["moved"]["at"], "E5");
    assert_eq!(news("after=1")["game"]["moves"], json!(["E5"]));
}

#[test]
fn a_socket_that_floods_is_closed() {
    let (_folder, server) = Server::fresh();
    let (game, _, _) = server.pair(json!({}));
    let Page(mut socket) = Page::open(&server, &game, "");
    (0..100).for_each(|_| socket.write(Message::text("noise")).unwrap());
    socket.flush().unwrap();
    loop {
        match socket.read() {
            Ok(Message::Close(frame)) => break assert_eq!(frame.unwrap().code, CloseCode::Policy),
            Ok(message) => assert!(!message.to_string().contains("beat"), "it stayed open"),
            // Closing with unread input may reset the connection before the frame is read.
            Err(tungstenite::Error::Io(error)) => {
                break assert_eq!(error.kind(), ErrorKind::ConnectionReset);
            }
            Err(error) => panic!("{error}"),
        }
    }
}

#[test]
fn a_spectator_who_stops_reading_is_dropped_and_holds_up_nobody() {
    let (_folder, server) = Server::fresh();
    let black = server.guest("First", "");
    let game = black.create(json!({ "board": "52", "online": {} }));
    server.guest("Second", "").join(&game);
    let _stalled = server.visitor().socket(&game).unwrap();
    let mut reader = Page::open(&server, &game, "");
    reader.sees(false, false, 2);
    // Each sends the whole board, and together they are more than the system will buffer.
    for number in 0..400 {
        black
            .send(
                "PATCH",
                &game.path,
                json!({ "title": number.to_string() }).to_string(),
            )
            .is_committed(3 + number);
        reader.message_where(|message| message["game"]["seq"] == 3 + number);
    }
    reader.sees(false, false, 1);
}
