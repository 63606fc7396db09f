from playwright.sync_api import expect

from tests.browser.playing import CONNECTION_LOST, expect_position, start_solo, stored_guesses, type_out

# Sockets made so far stay open and pass nothing, as after a phone has slept.
TRACK_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
window.deadenSockets = () => sockets.forEach((each) => { each.send = () => {}; each.onmessage = null; });
"""
# Every `room` message that the server pushes is lost. Only what the page asks for arrives.
LOSE_BROADCASTS = """
window.WebSocket = class extends WebSocket {
  send(data) { this.asked ||= data.includes('"watch"'); super.send(data); }
  set onmessage(listener) {
    super.onmessage = listener && ((event) => {
      const isRoom = event.data.includes('"type":"room"');
      if (isRoom && !this.asked) return;
      if (isRoom) this.asked = false;
      listener(event);
    });
  }
};
"""


def test_a_guess_into_a_dead_socket_is_sent_again_and_counted_once(new_page, live_site):
    page = new_page(expected_errors=CONNECTION_LOST)
    page.add_init_script(TRACK_SOCKETS)
    text = start_solo(page, live_site)
    type_out(page, text, 0, 2)
    page.evaluate("deadenSockets()")
    type_out(page, text, 2, 4)
    assert stored_guesses(page, live_site) == list(text[:4])


def test_a_phone_that_wakes_catches_up_without_being_touched(new_page, live_site):
    phone = new_page(expected_errors=CONNECTION_LOST)
    phone.add_init_script(TRACK_SOCKETS)
    text = start_solo(phone, live_site)
    phone.evaluate("deadenSockets()")
    other_tab = phone.context.new_page()
    other_tab.goto(phone.url)
    expect_position(other_tab, 0), expect(other_tab.locator("#board")).to_be_visible()
    type_out(other_tab, text, 0, 3)
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_position(phone, 3)


def test_a_screen_converges_though_broadcasts_are_lost(new_page, live_site):
    host, friend = new_page(), new_page()
    friend.add_init_script(LOSE_BROADCASTS)
    host.goto("/")
    host.get_by_role("button", name="Open a room").click()
    expect(host.locator("#names li")).to_have_count(1)
    friend.goto(host.url)
    friend.get_by_role("button", name="Join").click()
    expect(friend.locator("#names li")).to_have_count(2)
    host.get_by_role("button", name="Start").click()
    expect(friend.locator("#board")).to_be_visible()
