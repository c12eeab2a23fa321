import { expect, round, test, typed } from '../support/builder';

test('the library adds questions and rounds, and warns of what a venue has heard', async ({ page, builder }) => {
  const capitals = round('Capitals', typed('Peru?', 'Lima'), typed('Cuba?', 'Havana'));
  const quiz_id = await builder.create('Last week', capitals);
  await builder.call('create_venue', { name: 'The Swan', tables: 1 });
  const { venue_id } = await builder.call('create_venue', { name: 'The Crown', tables: 1 });
  const { session_id } = await builder.call('open_session', { venue_id, quiz_id });
  await builder.call('launch', { session_id, index: 0 });
  await builder.call('end', { session_id });

  await builder.open(await builder.create('This week', round('Openers', typed('Mali?', 'Bamako'))));
  await builder.type('{Control+k}');
  const entries = page.getByRole('dialog').getByRole('listitem');
  await expect(entries).toHaveText([/Peru\? Lima.*Heard at The Crown on/, /^(?!.*Heard).*Cuba\?/]);
  await builder.type('HAVANA');
  await expect(entries).toHaveCount(1);
  await builder.button('Add').click();
  await expect(entries).toContainText('In this quiz');

  await builder.field('Search').fill('capitals');
  await builder.field('Rounds').check();
  await expect(entries).toContainText('1 question heard at The Crown');
  await builder.field('Warn if heard at').selectOption('The Swan');
  await expect(entries).not.toContainText('heard');
  await builder.button('Add').click();
  await expect(builder.row('Capitals')).toBeAttached();
  expect(await builder.order()).toBe('Mali? Cuba? | Peru? Cuba?');
});
