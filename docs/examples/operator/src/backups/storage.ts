async function send(method: string, path: string, signal: AbortSignal, body?: object): Promise<Response> {
  const url = `${process.env.STORAGE_URL}/${path}`
  const response = await fetch(url, { method, signal, body: JSON.stringify(body) })
  if (response.ok || (method === 'DELETE' && response.status === 404)) return response
  throw Object.assign(new Error(`${method} ${path}: ${response.statusText}`), { status: response.status })
}

export const services = {
  async createBucket(request: object, { signal }: { signal: AbortSignal }) {
    return (await send('POST', 'buckets', signal, request)).text()
  },
  async deleteBucket(name: string, { signal }: { signal: AbortSignal }) {
    await send('DELETE', `buckets/${encodeURIComponent(name)}`, signal)
  },
}
