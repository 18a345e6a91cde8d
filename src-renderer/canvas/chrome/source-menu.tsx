import { Check, FileJson, FolderTree } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button } from '../../controls/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../../controls/menu.tsx';
import { endVisit, useSource, visitFile, visitRoot, visitTerragrunt } from '../state/source.ts';

/** Chooses what the canvas shows: this folder, a root module below it, or a plan or state file. */
export function SourceMenu(): ReactNode {
  const { repository, visit } = useSource();
  const chooser = useRef<HTMLInputElement>(null);
  const others = repository?.roots.filter((root) => root !== '.') ?? [];
  const label = others.length > 0 ? `Roots (${repository?.roots.length})` : 'Source';
  const tick = (isShown: boolean): typeof Check | undefined => (isShown ? Check : undefined);
  return (
    <>
      <Menu trigger={<Button icon={FolderTree}>{label}</Button>}>
        <MenuItem icon={FileJson} onSelect={() => chooser.current?.click()}>
          Open a plan or state file…
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={tick(!visit)} onSelect={endVisit}>
          This folder
        </MenuItem>
        {repository?.hasTerragrunt && (
          <MenuItem icon={tick(visit?.kind === 'terragrunt')} onSelect={() => void visitTerragrunt()}>
            Terragrunt units
          </MenuItem>
        )}
        {others.map((root) => (
          <MenuItem
            key={root}
            icon={tick(visit?.kind === 'root' && visit.name === root)}
            onSelect={() => void visitRoot(root)}
          >
            {root}
          </MenuItem>
        ))}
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
