// The one process that loads SQLite. It ends when its host does.
import { join } from 'node:path';
import { dispatch } from '../../shared/api/channel.ts';
import { openLink } from '../process-link.ts';
import { dataFolder } from '../user-folders.ts';
import { storeChannels } from './channels.ts';
import { openDatabase } from './database.ts';
import { storeHandlers } from './handlers.ts';

process.umask(0o077);
const handlers = storeHandlers(openDatabase(join(dataFolder(process.env), 'groundplan.db')));
openLink(process, { answer: (channel, request) => dispatch(storeChannels, handlers, channel, request) });
