import { expect, test } from 'vitest'
import { accessSamples } from '../../../live/kinds/samples/access.js'
import { mapStrings } from '../recorded/sequence.js'
import { startServer } from '../server-under-test.js'

test.each(accessSamples.filter(({ apiVersion }) => /^(admission|api)registration\./.test(apiVersion)))(
  'a $kind is stored with a warning that it is not enforced',
  ({ apiVersion, kind, name = 'sample', content }) => {
    const body = mapStrings({ metadata: { name }, ...content }, (text) => text.replace('$ns', 'default'))
    expect(startServer().send('create', { apiVersion, kind, body })).toMatchObject({
      status: 201,
      warnings: [expect.stringContaining('does not enforce')],
    })
  },
)
