import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { create } from 'zustand';
import { diagnosticsOf } from '../../shared/api/channel.ts';
import type { Reply } from '../../shared/api/index.ts';
import { call } from '../api/client.ts';
import { DiagnosticList } from '../controls/diagnostic-list.tsx';
import './console.css';

const MOST_EXCHANGES = 200;

type Exchange = Reply<'evaluateExpression'> & { readonly asked: string };

const useConsole = create<{ readonly exchanges: readonly Exchange[] }>(() => ({ exchanges: [] }));

async function ask(asked: string): Promise<void> {
  const answer = await call('evaluateExpression', { text: asked }).catch((thrown: unknown) => ({
    diagnostics: diagnosticsOf(thrown),
  }));
  useConsole.setState(({ exchanges }) => ({ exchanges: [...exchanges, { ...answer, asked }].slice(-MOST_EXCHANGES) }));
}

export function ConsolePane(): ReactNode {
  const { exchanges } = useConsole();
  const [text, setText] = useState('');
  const stepsBack = useRef(0);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current?.scrollIntoView({ block: 'nearest' });
  }, [exchanges]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && text.trim() !== '') {
      void ask(text);
      stepsBack.current = 0;
    } else if (event.key === 'ArrowUp') stepsBack.current = Math.min(exchanges.length, stepsBack.current + 1);
    else if (event.key === 'ArrowDown') stepsBack.current = Math.max(0, stepsBack.current - 1);
    else return;
    event.preventDefault();
    setText(exchanges[exchanges.length - stepsBack.current]?.asked ?? '');
  }

  return (
    <div className="console padded">
      <div role="log" aria-label="Answers">
        {exchanges.map(({ asked, text: answer, diagnostics }, index) => (
          <div key={index}>
            <pre className="muted">› {asked}</pre>
            <pre>{answer}</pre>
            <DiagnosticList diagnostics={diagnostics} />
          </div>
        ))}
      </div>
      <input
        ref={input}
        className="input mono"
        aria-label="Expression"
        placeholder="An expression, evaluated as the preview sees the project"
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
