import { expect, test } from 'vitest'
import { formatIp, parseIp } from '../../../../core/objects/text/ip.js'

// What kube-apiserver 1.34 makes of each as a Service's external IP.
test.each([
  ['01.2.3.4', '1.2.3.4'],
  ['::ffff:01.2.3.010', '1.2.3.10'],
  ['::1.2.3.4', '::102:304'],
  ['1:2:3:4:5:6:7::', '1:2:3:4:5:6:7:0'],
  ['0:0:1:0:0:1:1:1', '::1:0:0:1:1:1'],
  ['::ffff:0x1.2.3.4', undefined],
  ['1:2:3:4::5:6:7:8', undefined],
  ['fe80::1%e', undefined],
])('%s is %s', (text, usual) => {
  const address = parseIp(text)
  expect(address && formatIp(address)).toBe(usual)
})
