import { readdirSync, readFileSync } from 'node:fs'

const MAX_PROCESSES = 200

function orNothing<A>(read: () => A): A | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/**
 * Whether a thread of the process or of its descendants runs, or waits for a core or a disk. On a loaded
 * machine that tells a slow operator from an idle one. Only Linux shows it; elsewhere the answer is no.
 */
export function isRunnable(root: number): boolean {
  const processes = [String(root)]
  for (const pid of processes) {
    for (const thread of orNothing(() => readdirSync(`/proc/${pid}/task`)) ?? []) {
      const read = (file: string): string =>
        orNothing(() => readFileSync(`/proc/${pid}/task/${thread}/${file}`, 'latin1')) ?? ''
      // The state follows the name, which is in brackets and may hold any character.
      if (/\) [RD] [^)]*$/.test(read('stat'))) return true
      if (processes.length < MAX_PROCESSES) processes.push(...(read('children').match(/\d+/g) ?? []))
    }
  }
  return false
}
