import { Background, ReactFlow, ReactFlowProvider, useViewportStore, ViewportPortal } from '@xyflow/react';
import '@xyflow/react/base.css';
import { useMemo, type ReactNode } from 'react';
import { boundsOf, GRID, grow, type Box } from '../../shared/diagram/layout/geometry.ts';
import { Minimap } from './chrome/minimap.tsx';
import { EmptyNote, Notes } from './chrome/notes.tsx';
import { Toolbar } from './chrome/toolbar.tsx';
import { VisitBar } from './chrome/visit-bar.tsx';
import { EDGE_TYPES } from './elements/edge.tsx';
import { NODE_TYPES } from './elements/nodes.tsx';
import { Overview } from './elements/overview.tsx';
import type { FlowEdge, FlowNode } from './elements/projection.ts';
import { useElements } from './elements/use-elements.ts';
import { useScene, type Scene } from './state/scene.ts';
import { MIN_ZOOM, useCamera } from './use-camera.ts';
import { useGestures } from './use-gestures.ts';
import './canvas.css';

/** A larger diagram draws only what is on the screen, and from far away becomes one bitmap. */
const MANY_NODES = 200;
const FAR_ZOOM = 0.35;
const LONGEST_BITMAP_SIDE = 4096;
const NODES_FOR_MINIMAP = 15;
const SNAP_GRID: [number, number] = [GRID, GRID];
const NOTHING = { nodes: [], edges: [] };

function FarView({ scene, bounds }: { readonly scene: Scene; readonly bounds: Box }): ReactNode {
  const scale = Math.min(FAR_ZOOM, LONGEST_BITMAP_SIDE / Math.max(bounds.width, bounds.height));
  const { x: left, y: top, width, height } = bounds;
  return (
    <ViewportPortal>
      <Overview {...{ scene, bounds, scale }} style={{ position: 'absolute', left, top, width, height }} detailed />
    </ViewportPortal>
  );
}

function Stage({ scene }: { readonly scene: Scene }): ReactNode {
  const camera = useCamera(scene);
  const { gestures, drag } = useGestures(scene, camera.hold);
  const elements = useElements(scene, drag);
  const count = scene.view.nodes.length;
  const isFar = useViewportStore(({ transform }) => transform[2] < FAR_ZOOM);
  const isBitmap = isFar && count > MANY_NODES;
  const bounds = useMemo(() => grow(boundsOf(scene.picture.boxes.values()), 2 * GRID), [scene.picture]);
  return (
    <div className="canvas-stage">
      <ReactFlow<FlowNode, FlowEdge>
        {...(isBitmap ? NOTHING : elements)}
        {...gestures}
        aria-label="Diagram"
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        zIndexMode="manual"
        elevateNodesOnSelect={false}
        onlyRenderVisibleElements={count > MANY_NODES}
        minZoom={MIN_ZOOM}
        maxZoom={2}
        snapToGrid
        snapGrid={SNAP_GRID}
        nodeDragThreshold={4}
        deleteKeyCode={null}
        connectOnClick={false}
        zoomOnDoubleClick={false}
      >
        {!isFar && <Background gap={2 * GRID} size={1.6} color="var(--border-strong)" />}
        {isBitmap && <FarView scene={scene} bounds={bounds} />}
      </ReactFlow>
      {count === 0 && <EmptyNote scene={scene} />}
      <Toolbar scene={scene} />
      <Notes scene={scene} camera={camera} />
      {count > NODES_FOR_MINIMAP && <Minimap scene={scene} bounds={bounds} onMove={camera.hold} />}
    </div>
  );
}

export function Canvas(): ReactNode {
  const { scene, busy } = useScene();
  return (
    <section className="canvas" aria-label="Canvas" aria-busy={busy || !scene}>
      <VisitBar />
      <ReactFlowProvider>{scene && <Stage scene={scene} />}</ReactFlowProvider>
    </section>
  );
}
