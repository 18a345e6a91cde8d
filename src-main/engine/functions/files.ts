import { basename, join, relative, resolve, sep } from 'node:path';
import { BOOL, setType, STRING } from '../values/type.ts';
import { boolValue, setValue, stringValue } from '../values/value.ts';
import { toBase64 } from './base64.ts';
import type { FunctionContext } from './context.ts';
import { define, keepingMarks, stringParameter, textFunction, textOf, type Family } from './define.ts';
import { expandHome, findFile, readBytes, readText } from './file-access.ts';
import { findMatchingFiles } from './glob.ts';

function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}

function lastSegment(path: string): string {
  return path === '' ? '.' : basename(path) || sep;
}

/** What comes before the last separator, so that `a/b/` gives `a/b`. */
function folderPart(path: string): string {
  return join(path.slice(0, withSlashes(path).lastIndexOf('/') + 1), '.');
}

export function fileFunctions(context: FunctionContext): Family {
  const fileexists = define({
    parameters: [stringParameter('path')],
    returns: BOOL,
    call: ([path]) => boolValue(findFile(textOf(path), context) !== undefined),
  });

  const fileset = define({
    parameters: [stringParameter('path'), stringParameter('pattern')],
    returns: setType(STRING),
    call([path, pattern]) {
      const folder = resolve(context.folder, textOf(path));
      const files = findMatchingFiles(textOf(path), textOf(pattern), context);
      return setValue(
        STRING,
        files.map((file) => stringValue(withSlashes(relative(folder, file) || '.'))),
      );
    },
  });

  return {
    file: keepingMarks(textFunction(['path'], (path) => readText(path, context))),
    filebase64: keepingMarks(textFunction(['path'], (path) => toBase64(readBytes(path, context)))),
    fileexists: keepingMarks(fileexists),
    fileset: keepingMarks(fileset),
    abspath: textFunction(['path'], (path) => withSlashes(resolve(context.folder, path))),
    basename: textFunction(['path'], lastSegment),
    dirname: textFunction(['path'], folderPart),
    pathexpand: textFunction(['path'], expandHome),
  };
}
