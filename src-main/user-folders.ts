// The launcher needs these before anything is built, so they are written in plain JavaScript.
export { cacheFolder, dataFolder } from '../bin/lib/user-folders.js';
