import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../strings";
import { Button } from "../ui/Button";

/** The introduction, fetched when it is first opened. */
export function Introduction() {
  const [loaded, setLoaded] = useState<{ LearnScreen: FunctionComponent } | "failed">();
  useEffect(() => {
    import("../learn").then(setLoaded, () => setLoaded("failed"));
  }, []);
  if (!loaded) return <p class="panel-body muted">{t.common.loading}</p>;
  if (loaded !== "failed") return <loaded.LearnScreen />;
  return (
    <div class="panel-body">
      <p class="problem">{t.errors.unreachable}</p>
      {/* A browser remembers a failed import until the page is loaded again. */}
      <Button label={t.library.retry} onClick={() => location.reload()} />
    </div>
  );
}
