import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../strings";
import { Button } from "../ui/Button";

/** A screen whose script is fetched when it is first opened. */
export function onDemand<Props extends object>(fetch: () => Promise<FunctionComponent<Props>>) {
  let fetched: { Screen: FunctionComponent<Props> } | undefined;
  return function OnDemand(props: Props) {
    const [loaded, setLoaded] = useState<typeof fetched | "failed">(fetched);
    useEffect(() => {
      fetch().then(
        (Screen) => {
          fetched ??= { Screen };
          setLoaded(fetched);
        },
        () => setLoaded("failed"),
      );
    }, [fetch]);
    if (!loaded) return <p class="panel-body muted">{t.common.loading}</p>;
    if (loaded !== "failed") return <loaded.Screen {...props} />;
    return (
      <div class="panel-body">
        <p class="problem">{t.errors.unreachable}</p>
        {/* A browser remembers a failed import until the page is loaded again. */}
        <Button label={t.library.retry} onClick={() => location.reload()} />
      </div>
    );
  };
}
