import { request } from 'node:http'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'

/** The controller's way to a server on Node's own modules, which load in no time. */
export function plainApi(url) {
  const open = (method, path, body) =>
    new Promise((resolve, reject) => {
      const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json'
      request(url + path, { method, headers: { 'content-type': type } }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body))
    })
  return {
    async send(method, path, body) {
      const response = await open(method, path, body)
      return { status: response.statusCode, body: JSON.parse(await text(response)) }
    },
    async watch(path, version, hear) {
      const response = await open('GET', `${path}?watch=true&resourceVersion=${version}`)
      if (response.statusCode !== 200) throw new Error(`watch: ${await text(response)}`)
      for await (const line of createInterface({ input: response })) {
        const { type, object } = JSON.parse(line)
        hear(type, object)
      }
    },
  }
}
