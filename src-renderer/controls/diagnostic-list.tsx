import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../shared/api/project.ts';
import { select, showSource } from '../selection/store.ts';

function Place({ problem: { range, line, node } }: { readonly problem: Problem }): ReactNode {
  if (!range) return null;
  const show = (): void => {
    if (node !== undefined) select([node], 'code');
    showSource({ ...range });
  };
  return (
    <button type="button" className="link mono" onClick={show}>
      {line === undefined ? range.file : `${range.file}:${line}`}
    </button>
  );
}

export function DiagnosticList({ diagnostics }: { readonly diagnostics: readonly Problem[] }): ReactNode {
  if (diagnostics.length === 0) return null;
  return (
    <ul className="diagnostics">
      {diagnostics.map((problem, index) => {
        const Icon = problem.severity === 'error' ? CircleAlert : TriangleAlert;
        return (
          <li key={index} data-tone={problem.severity}>
            <Icon size={15} role="img" aria-label={problem.severity} />
            <div>
              <strong>{problem.summary}</strong> <Place problem={problem} />{' '}
              {problem.address !== undefined && <span className="mono muted">{problem.address}</span>}
              <p>{problem.detail}</p>
              {problem.values?.map(({ name, statement }) => (
                <p key={name} className="mono">{`${name} ${statement}`}</p>
              ))}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
