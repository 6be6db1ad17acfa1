import type { Line } from './line.js'

const { default: line } = (await import(process.argv[2]!)) as { default: Line }
process.send!(await line(), () => process.exit(0))
