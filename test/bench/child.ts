import type { Call, FromChild } from './own-process.js'

const { module, name, args } = JSON.parse(process.argv[2]!) as Call
const result: unknown = await (await import(module))[name](...args)
process.send!({ result } satisfies FromChild<unknown>, () => process.exit(0))
