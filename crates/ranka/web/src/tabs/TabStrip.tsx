import { useEffect, useRef } from "preact/hooks";
import { calls } from "../shell/calls";
import { useKeys } from "../shell/keys";
import { Link, navigate, route } from "../shell/router";
import { gamePath } from "../shell/routes";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { closeTab, tabs } from "./tabs";

const STEPS: Record<string, number> = { "[": -1, "]": 1 };

/** The open games. One game alone needs no tab, and leaves the room to the board. */
export function TabStrip() {
  const strip = useRef<HTMLElement>(null);
  const all = tabs.value;
  const here = route.value;
  const current = all.findIndex(({ id }) => here.name === "game" && id === here.id);

  useEffect(() => {
    strip.current?.children[current]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [current]);

  useKeys(({ key }) => {
    const step = STEPS[key];
    const next = step && all.at((current < 0 ? Math.min(step, 0) : current + step) % all.length);
    if (next) navigate(gamePath(next.id));
    return Boolean(next);
  });

  function close(id: string, index: number) {
    const neighbour = all[index + 1] ?? all[index - 1];
    if (index === current && neighbour) navigate(gamePath(neighbour.id));
    closeTab(id);
  }

  if (all.length < 2) return null;
  return (
    <nav ref={strip} class="tabs" aria-label={t.tabs.label}>
      {all.map(({ id, title, move }, index) => (
        <div key={id} class="tab">
          <Link to={gamePath(id)}>
            <span title={title}>{title}</span>{" "}
            {calls.value.has(id) && (
              <span class="dot" role="img" aria-label={calls.value.get(id)} />
            )}
            {move > 0 && <span class="muted">{t.tabs.move(move)}</span>}
          </Link>
          <Button
            iconOnly
            class="quiet"
            icon="cross"
            label={t.tabs.close(title)}
            onClick={() => close(id, index)}
          />
        </div>
      ))}
    </nav>
  );
}
