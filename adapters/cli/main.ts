#!/usr/bin/env node
import { EXIT } from './terminal/io.js'
import { main } from './program.js'

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop early; the status still tells how the run ended.
  if (error.code === 'EPIPE') return
  process.stderr.write(`error: cannot write the output: ${error.message}\n`)
  process.exit(EXIT.badInput)
})

// With nobody to tell, there is nothing to do, and the status must still say how the command ended.
process.stderr.on('error', () => undefined)

process.exitCode = await main(process.argv.slice(2), {
  workingFolder: process.cwd(),
  env: process.env,
  isTerminal: process.stdout.isTTY === true,
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
})
