import type { NeuralNetworks } from "../api/generated";
import { openDialog } from "../shell/dialogs";
import { notify } from "../shell/notices";
import { t } from "../strings";
import { Button } from "../ui/Button";
import { BUILT_IN } from "./networks";

function openNetworks(): void {
  import("./NetworksDialog").then(
    ({ NetworksDialog }) => openDialog((onClose) => <NetworksDialog onClose={onClose} />),
    () => notify(t.errors.unreachable, "error"),
  );
}

interface Props {
  networks: NeuralNetworks;
  onLeave?(): void;
}

/** Which network is in use, and the way to another. */
export function NetworkNote({ networks: { inUse, problem }, onLeave }: Props) {
  function open() {
    onLeave?.();
    openNetworks();
  }
  const usual = inUse === BUILT_IN ? t.networks.builtInUse : t.networks.inUse(inUse);
  return (
    <>
      <p class={`small network-note ${problem ? "problem" : "muted"}`}>{problem ?? usual}</p>
      <Button label={t.networks.open} onClick={open} />
    </>
  );
}
