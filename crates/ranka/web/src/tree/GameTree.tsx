import { effect } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../strings";
import type { DeskProps } from "../study/desk";
import type { TreeView } from "./view";
import "./tree.css";

/** The canvas carries its view, so that tests can ask where a node is. */
export type TreeElement = HTMLCanvasElement & { view?: TreeView };

/** The drawn game tree. The study's keys reach every node that a click on it does. */
export function GameTree({ game, study }: DeskProps) {
  const canvas = useRef<TreeElement>(null);
  const latest = useRef(study);
  latest.current = study;
  const [view, setView] = useState<TreeView | null>(null);

  useEffect(() => {
    const element = canvas.current;
    let wanted = true;
    import("./view").then(({ TreeView }) => {
      if (!wanted || !element) return;
      element.view = new TreeView(element, (node) => latest.current.goTo(node));
      setView(element.view);
    }, console.warn);
    return () => {
      wanted = false;
      element?.view?.dispose();
    };
  }, []);

  const { nodes } = game;
  useEffect(() => {
    const { children, line, current } = study;
    return effect(() => view?.show({ nodes, children, line: line.value, current: current.value }));
  }, [view, nodes, study]);

  return (
    <canvas
      ref={canvas}
      class="game-tree"
      role="img"
      aria-label={t.tree.label}
      // Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
      onTouchMove={(event) => event.preventDefault()}
    />
  );
}
