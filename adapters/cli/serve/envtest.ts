import { homedir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { escapeLine } from '../../../core/objects/text/terminal.js'
import { assetsFolder } from '../../envtest/assets.js'
import { EXIT, type Io } from '../terminal/io.js'

/** `fleetwright envtest`. The path is all of its output, and is not escaped: a script reads it. */
export function envtestCommand(io: Io): number {
  if (process.platform === 'win32')
    throw new Error('the stand-ins are shell scripts, which Windows cannot run')
  const { XDG_CACHE_HOME: named = '', HOME: home } = io.env
  const cache = isAbsolute(named) ? named : join(home || homedir(), '.cache')
  const entry = fileURLToPath(new URL('../../envtest/main.js', import.meta.url))
  io.out(`${assetsFolder(cache, entry, (line) => io.err(`warning: ${escapeLine(line)}\n`))}\n`)
  return EXIT.passed
}
