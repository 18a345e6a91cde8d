// Keeps the laid-out picture in step with the diagram, the plan and the user's choices.
import { create } from 'zustand';
import { error, messageOf } from '../../../shared/diagnostic.ts';
import { withGhosts, withPlannedInstances } from '../../../shared/diagram/changes.ts';
import { layoutGraphOf } from '../../../shared/diagram/layout/picture.ts';
import type { Diagram } from '../../../shared/diagram/model.ts';
import { buildView } from '../../../shared/diagram/view/build.ts';
import type { ViewOptions } from '../../../shared/diagram/view/view.ts';
import { notify } from '../../notices/store.ts';
import { usePlan } from '../../plan/store.ts';
import { hasWishes, lastHomes, onWish, pictureOf, type Scene } from './arrangement.ts';
import { useChoices, type Choices } from './choices.ts';
import { currentPlans } from './plans.ts';
import { useSource } from './source.ts';

export type { Scene };

export const useScene = create<{ readonly scene?: Scene; readonly busy: boolean }>(() => ({ busy: false }));

function viewOptions(choices: Choices): ViewOptions {
  const { changesOnly, actions } = choices;
  const changing = [...currentPlans()].filter(([, plan]) => plan.changed);
  const wanted = changing.filter(
    ([, plan]) => actions.size === 0 || [...actions].some((kind) => plan.counts[kind] > 0),
  );
  return {
    ...choices,
    changed: new Set(changing.map(([id]) => id)),
    only: changesOnly || actions.size > 0 ? new Set(wanted.map(([id]) => id)) : undefined,
    homes: lastHomes(),
  };
}

function withPlan(diagram: Diagram): Diagram {
  const { ghosts, nodes } = usePlan.getState();
  return withPlannedInstances(withGhosts(diagram, ghosts), (block) => nodes.get(block)?.instances ?? []);
}

async function nextScene(previous: Scene | undefined): Promise<Scene | undefined> {
  const { project, visit } = useSource.getState();
  const diagram = visit?.diagram ?? (project && withPlan(project.diagram));
  if (!diagram) return undefined;
  const choices = useChoices.getState();
  const view = buildView(diagram, viewOptions(choices));
  const draft = { diagram, choices, view, graph: layoutGraphOf(view), readOnly: visit !== undefined };
  return { ...draft, ...(await pictureOf(draft, previous)) };
}

let outdated = false;

/** One layout runs at a time; changes that arrive meanwhile are taken together. */
async function refresh(): Promise<void> {
  outdated = true;
  if (useScene.getState().busy) return;
  useScene.setState({ busy: true });
  await Promise.resolve();
  try {
    while (outdated) {
      outdated = false;
      const scene = await nextScene(useScene.getState().scene);
      // A node that was dropped meanwhile would jump back for a moment.
      if (!outdated || !hasWishes()) useScene.setState({ scene });
    }
  } catch (thrown) {
    notify([error('The diagram could not be laid out', messageOf(thrown))]);
  }
  useScene.setState({ busy: false });
}

/** What of a plan shapes the picture. Colours and progress reach the nodes without a new scene. */
function changeSignature({ nodes }: ReturnType<typeof usePlan.getState>): string {
  return JSON.stringify([...nodes].map(([id, { changed, counts }]) => [id, changed && counts]));
}

useSource.subscribe(() => void refresh());
useChoices.subscribe(() => void refresh());
usePlan.subscribe((plan, previous) => {
  if (plan.ghosts !== previous.ghosts || changeSignature(plan) !== changeSignature(previous)) void refresh();
});
onWish(() => void refresh());
