import { once } from 'node:events'
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, it, onTestFinished, vi } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
import { services } from './src/backups/storage.js'

// The page shows './src/backups/fakes.js' and the other files as they are here, and this follows the rest of it.
const here = import.meta.dirname
const page = readFileSync(join(here, '../../guide.md'), 'utf8')

function applyDiff(file, diff) {
  const side = (other) => diff.replace(new RegExp(`^\\${other}.*\n`, 'gm'), '').replace(/^./gm, '')
  const before = readFileSync(file, 'utf8')
  expect(before).toContain(side('+'))
  writeFileSync(file, before.replace(side('+'), side('-')))
}

it('finds the bug twice, and then no more', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'guide-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  cpSync(here, folder, { recursive: true })
  let copies = 0
  async function run(line) {
    // A process keeps a module that it has loaded, so the edited files get a new path.
    cpSync(join(folder, 'src'), join(folder, `src${++copies}`), { recursive: true })
    let output = ''
    const print = (text) => void (output += text)
    const io = { workingFolder: folder, env: {}, isTerminal: false, out: print, err: print }
    return { status: await main(`${line} --controller src${copies}/fuzz.ts`.split(' '), io), output }
  }

  const campaigns = []
  let file
  for (const [, named, diff] of page.matchAll(/In\s`(\S+)`[,:]|```diff\n(.*?)```|^npm run fuzz$/gms)) {
    if (named) file = join(folder, named)
    else if (diff) applyDiff(file, diff)
    else campaigns.push(await run('fuzz --jobs 1'))
  }
  expect(campaigns.map(({ status }) => status)).toEqual([1, 1, 0])
  expect(campaigns[0].output).toContain(/```text\n(.*?)```/s.exec(page)[1])
  expect(campaigns[0].output).toContain('crash: { afterCalls: 1 }')
  expect(campaigns[1].output).toMatch(/delete:.*belongs to no database/s)
  expect(readdirSync(join(folder, 'findings'))).toHaveLength(2)
  expect(await run('run scenarios findings')).toMatchObject({ status: 0 })
}, 240_000)

it('calls the storage API over HTTP', async () => {
  const server = createServer(async (request, response) => {
    const body = await text(request)
    const name = body && JSON.parse(body).name
    response.writeHead(request.url === '/buckets/gone' ? 404 : name ? 200 : 503).end(name)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  vi.stubEnv('STORAGE_URL', `http://127.0.0.1:${server.address().port}`)
  onTestFinished(() => void [server.close(), vi.unstubAllEnvs()])
  const call = { signal: new AbortController().signal }
  expect(await services.createBucket({ name: 'a' }, call)).toBe('a')
  await services.deleteBucket('gone', call)
  await expect(services.deleteBucket('a', call)).rejects.toMatchObject({ status: 503 })
})
