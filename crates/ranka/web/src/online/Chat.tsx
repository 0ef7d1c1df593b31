/** Beside the board where there is room, and otherwise a sheet that a button brings up. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { client } from "../api";
import { ClientError, describeError } from "../api/errors";
import type { ChatMessage, GameView } from "../api/generated";
import { personText } from "../game/wording";
import { loadMe, me } from "../people/me";
import { ProfileFields, useProfile } from "../people/profile";
import { openDialog } from "../shell/dialogs";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Stone } from "../ui/Stone";
import { MessageButton } from "./moderation";

const LONGEST_MESSAGE = 500;
/** Someone who has scrolled further back than this is reading, and is left there. */
const NEAR_END_PX = 48;

/** What outlasts a change of screen within one game. */
export function useTalk(game: GameView) {
  const messages = game.online?.chat ?? [];
  const [isOpen, setOpen] = useState(false);
  const draft = useRef("");
  const button = useRef<HTMLButtonElement>(null);
  // Someone who comes back to a game has seen what was said before the last move but one.
  const [read] = useState(
    () => new Set(messages.filter((m) => m.moveNumber < game.moves.length - 1).map((m) => m.seq)),
  );
  if (isOpen) for (const { seq } of messages) read.add(seq);
  const isUnread = ({ seq, from }: ChatMessage) =>
    !read.has(seq) && from.handle !== me.value?.person.handle;
  return { isOpen, setOpen, draft, button, unread: messages.filter(isUnread).length };
}

export type Talk = ReturnType<typeof useTalk>;

export function ChatButton({ talk }: { talk: Talk }) {
  const { unread, isOpen } = talk;
  return (
    <button
      ref={talk.button}
      type="button"
      class="button chat-button"
      aria-label={t.chat.open(unread)}
      aria-expanded={isOpen}
      onClick={() => talk.setOpen(!isOpen)}
    >
      <Icon name="chat" />
      <span class="chat-label">{t.chat.title}</span>
      {unread > 0 && <span class="unread">{unread}</span>}
    </button>
  );
}

function Message({ id, message }: { id: string; message: ChatMessage }) {
  const { from, seat, text, moveNumber } = message;
  return (
    <li>
      <p title={t.chat.atMove(moveNumber)}>
        {seat && <Stone colour={seat} />}
        <bdi class="speaker" title={personText(from)}>
          {from.name}
        </bdi>{" "}
        {!seat && <span class="badge">{t.chat.watching}</span>} <bdi>{text}</bdi>
      </p>
      <MessageButton id={id} message={message} />
    </li>
  );
}

function Messages({ game, isOpen }: { game: GameView; isOpen: boolean }) {
  const messages = game.online?.chat ?? [];
  const box = useRef<HTMLElement>(null);
  const isAtEnd = useRef(true);
  function keepAtEnd() {
    if (isAtEnd.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }
  useLayoutEffect(keepAtEnd, [messages, isOpen]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(keepAtEnd);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const note = game.you.seats.length > 0 ? t.chat.forPlayers : t.chat.forSpectators;
  const isOver = game.phase === "finished";
  return (
    <section
      ref={box}
      class="messages"
      aria-label={t.chat.messages}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
      }}
    >
      {!(isOver && messages.length > 0) && (
        <p class="muted small">{isOver ? t.chat.empty : note}</p>
      )}
      <ol>
        {messages.map((message) => (
          <Message key={message.seq} id={game.id} message={message} />
        ))}
      </ol>
    </section>
  );
}

function NameDialog({ onNamed, onClose }: { onNamed(): void; onClose(): void }) {
  const profile = useProfile();
  return (
    <Dialog
      title={t.chat.nameTitle}
      confirm={t.chat.send}
      onConfirm={() => profile.save().then(onNamed)}
      onClose={onClose}
    >
      <ProfileFields profile={profile} />
      <p class="muted small">{t.challenge.privacy}</p>
    </Dialog>
  );
}

export function Chat({ game, talk }: { game: GameView; talk: Talk }) {
  const { isOpen, draft } = talk;
  const field = useRef<HTMLInputElement>(null);
  const sheet = useRef<HTMLElement>(null);
  const [problem, setProblem] = useState<string | null>(null);
  useLayoutEffect(() => {
    // Not the field, which would bring a keyboard up over what there is to read.
    if (isOpen) sheet.current?.querySelector<HTMLElement>(".messages")?.focus();
  }, [isOpen]);

  function write(text: string) {
    draft.current = text;
    if (field.current) field.current.value = text;
  }

  async function send() {
    const text = draft.current.trim();
    if (!text) return;
    write("");
    setProblem(null);
    try {
      await client.say(game.id, text);
    } catch (error) {
      write(`${text} ${draft.current}`.trim());
      const code = error instanceof ClientError && error.code;
      if (code === "no-name") return askName();
      setProblem(describeError(error));
      if (code === "removed") void loadMe().catch(() => {});
    }
  }

  function askName() {
    openDialog((onClose) => <NameDialog onNamed={() => void send()} onClose={onClose} />);
  }

  function submit(event: Event) {
    event.preventDefault();
    if (me.value?.person.name === "" && draft.current.trim()) askName();
    else void send();
  }

  function close() {
    talk.setOpen(false);
    talk.button.current?.focus();
  }

  return (
    <section
      ref={sheet}
      class={`chat ${isOpen ? "open" : ""}`}
      aria-label={t.chat.title}
      onKeyDown={({ key }) => key === "Escape" && isOpen && close()}
    >
      <div class="chat-head">
        <h2>{t.chat.title}</h2>
        <Button iconOnly class="quiet" icon="cross" label={t.chat.close} onClick={close} />
      </div>
      <Messages game={game} isOpen={isOpen} />
      {problem && (
        <p class="problem small" role="alert">
          {problem}
        </p>
      )}
      <form onSubmit={submit}>
        <input
          ref={field}
          type="text"
          aria-label={t.chat.field}
          placeholder={t.chat.placeholder}
          maxLength={LONGEST_MESSAGE}
          autoComplete="off"
          enterKeyHint="send"
          defaultValue={draft.current}
          disabled={me.value?.removed}
          onInput={(event) => {
            draft.current = event.currentTarget.value;
          }}
        />
        <button type="submit" class="button" aria-label={t.chat.send} title={t.chat.send}>
          <Icon name="send" />
        </button>
      </form>
    </section>
  );
}
