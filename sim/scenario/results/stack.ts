const FRAME = /^\s+at (.*:\d+:\d+\)?)$/
const RUNTIME = /[\\/](?:runtime[\\/](?:passes|scheduling)[\\/]|invariants[\\/]checker\.)/
/** The same in a build, where each layer is one file. */
const BUNDLED_RUNTIME = /[\\/]core[\\/]runtime[\\/]bundle\.js:|^Checker\.ask .*[\\/]sim[\\/]bundle\.js:/

/** The frames of a stack down to where a controller or a check was called, without its message. */
export function framesOf(stack: string): string {
  const frames = stack.split('\n').flatMap((line) => FRAME.exec(line)?.[1] ?? [])
  const end = frames.findIndex((frame) => RUNTIME.test(frame) || BUNDLED_RUNTIME.test(frame))
  return frames
    .slice(0, end > 0 ? end : undefined)
    .map((frame) => `at ${frame}`)
    .join('\n')
}

/** With the names of files alone, so that it is the same on every machine. */
export const withoutFolders = (frames: string): string =>
  frames.replace(/^(at (?:[^(\n]*\()?).*[\\/]/gm, '$1')
