import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { generateTables, tableFolder } from './tables.js'

try {
  const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values
  for (const [name, text] of await generateTables()) {
    const file = new URL(name, tableFolder)
    if (existsSync(file) && readFileSync(file, 'utf8') === text) {
      console.log(`${name} is up to date`)
    } else if (check) {
      console.error(`${name} differs from what the server gives. Run: npm run generate:kinds`)
      process.exitCode = 1
    } else {
      writeFileSync(file, text)
      console.log(`${name} written`)
    }
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 2
}
