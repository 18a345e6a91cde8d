import { Check, FileJson, FolderTree } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { isUnderWay } from '../../../shared/api/runs.ts';
import { attempt } from '../../api/client.ts';
import { Button } from '../../controls/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../controls/menu.tsx';
import { usePlan } from '../../plan/store.ts';
import type { Roots } from '../state/roots.ts';
import { switchRoot, useSource, visitFile, visitTerragrunt } from '../state/source.ts';

function tick(isShown: boolean): typeof Check | undefined {
  return isShown ? Check : undefined;
}

/** Mounted when the menu opens, so that an engine process starts while the user chooses. */
function RootItems({ roots: { names, current } }: { readonly roots: Roots }): ReactNode {
  const visit = useSource((source) => source.visit);
  const applying = usePlan((plan) => isUnderWay(plan.run));
  const all = ['.', ...names.filter((name) => name !== '.')];
  const hasChoice = all.length > 1;
  useEffect(() => {
    if (hasChoice) void attempt('expectProject', {});
  }, [hasChoice]);
  const topLabel = current === '.' ? 'This folder' : 'The top folder';
  return all.map((name) => (
    <MenuItem
      key={name}
      icon={tick(visit ? visit.kind === 'root' && visit.name === name : name === current)}
      disabled={applying && name !== current}
      onSelect={() => switchRoot(name)}
    >
      {name === '.' ? topLabel : name}
    </MenuItem>
  ));
}

/** Chooses what the canvas shows: a root module, or a plan or state file. */
export function SourceMenu(): ReactNode {
  const roots = useSource((source) => source.roots);
  const hasTerragrunt = useSource((source) => source.hasTerragrunt);
  const showsUnits = useSource((source) => source.visit?.kind === 'terragrunt');
  const chooser = useRef<HTMLInputElement>(null);
  const label = roots?.names.some((name) => name !== '.') ? `Roots (${roots.names.length})` : 'Source';
  return (
    <>
      <Menu trigger={<Button icon={FolderTree}>{label}</Button>}>
        <MenuItem icon={FileJson} onSelect={() => chooser.current?.click()}>
          Open a plan or state file…
        </MenuItem>
        <MenuSeparator />
        {hasTerragrunt && (
          <MenuItem icon={tick(showsUnits)} onSelect={() => void visitTerragrunt()}>
            Terragrunt units
          </MenuItem>
        )}
        {roots && <RootItems roots={roots} />}
      </Menu>
      <input
        ref={chooser}
        type="file"
        aria-label="Plan or state file"
        hidden
        onChange={({ currentTarget }) => {
          const [file] = currentTarget.files ?? [];
          if (file) void visitFile(file);
          currentTarget.value = '';
        }}
      />
    </>
  );
}
