import './api/no-eval.ts';
import '@fontsource/inter/latin-400.css';
import '@fontsource/inter/latin-500.css';
import '@fontsource/inter/latin-600.css';
import './theme/tokens.css';
import './theme/base.css';
import './controls/controls.css';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { messageOf } from '../shared/diagnostic.ts';
import { connect } from './api/client.ts';
import { rememberedFolder } from './api/launch.ts';
import { listenForCommands } from './commands/listen.ts';
import { Empty } from './controls/empty.tsx';
import { ShownDialog } from './controls/shown-dialog.tsx';
import { Frame } from './frame/frame.tsx';
import { Notices } from './notices/notices.tsx';
import { openProject, useProject } from './project/store.ts';
import { WelcomePage } from './welcome/welcome-page.tsx';

function App(): ReactNode {
  const opened = useProject((state) => state.view !== undefined);
  return (
    <>
      {opened ? <Frame /> : <WelcomePage />}
      <ShownDialog />
      <Notices />
    </>
  );
}

const root = createRoot(document.querySelector('#root') ?? document.body);
try {
  await connect();
  listenForCommands();
  const folder = rememberedFolder();
  if (folder !== undefined) {
    root.render(<Empty title="Opening…">{folder}</Empty>);
    await openProject(folder);
  }
  root.render(<App />);
} catch (thrown) {
  root.render(<Empty title="Groundplan cannot be reached">{messageOf(thrown)}</Empty>);
}
