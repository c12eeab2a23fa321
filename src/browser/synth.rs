//! Plays notes through Web Audio, where the browser has it and allows it.

use std::cell::RefCell;

use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::clock::local_now;
use crate::domain::limits;

/// Of full scale, so that a chord does not clip.
const LOUDNESS: f64 = 0.2;
/// A fade cannot reach 0.
const SILENCE: f64 = 0.001;
/// Long enough not to click.
const ATTACK_SECONDS: f64 = 0.01;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    type AudioContext;
    #[wasm_bindgen(catch, constructor)]
    fn new() -> Result<AudioContext, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn state(this: &AudioContext) -> String;
    #[wasm_bindgen(method)]
    fn resume(this: &AudioContext) -> js_sys::Promise;
    #[wasm_bindgen(method, getter, js_name = currentTime)]
    fn current_time(this: &AudioContext) -> f64;
    #[wasm_bindgen(method, getter)]
    fn destination(this: &AudioContext) -> AudioNode;
    #[wasm_bindgen(method, js_name = createGain)]
    fn create_gain(this: &AudioContext) -> AudioNode;
    #[wasm_bindgen(method, js_name = createOscillator)]
    fn create_oscillator(this: &AudioContext) -> Oscillator;

    type AudioNode;
    #[wasm_bindgen(method)]
    fn connect(this: &AudioNode, to: &AudioNode);
    #[wasm_bindgen(method)]
    fn disconnect(this: &AudioNode);
    #[wasm_bindgen(method, getter)]
    fn gain(this: &AudioNode) -> AudioParam;

    #[wasm_bindgen(extends = AudioNode)]
    type Oscillator;
    #[wasm_bindgen(method, setter = type)]
    fn set_wave(this: &Oscillator, wave: &str);
    #[wasm_bindgen(method, getter)]
    fn frequency(this: &Oscillator) -> AudioParam;
    #[wasm_bindgen(method)]
    fn start(this: &Oscillator, at: f64);
    #[wasm_bindgen(method)]
    fn stop(this: &Oscillator, at: f64);

    type AudioParam;
    #[wasm_bindgen(method, setter)]
    fn set_value(this: &AudioParam, value: f64);
    #[wasm_bindgen(method, js_name = setValueAtTime)]
    fn set_value_at(this: &AudioParam, value: f64, at: f64);
    #[wasm_bindgen(method, js_name = exponentialRampToValueAtTime)]
    fn ramp_to(this: &AudioParam, value: f64, at: f64);
}

/// Its pitch in hertz, then its start and its length in seconds.
pub struct Note(pub f64, pub f64, pub f64);

/// Every note goes through `output`, so that all can be cut off at once.
struct Speaker {
    context: AudioContext,
    output: AudioNode,
}

thread_local! {
    static SPEAKER: RefCell<Option<Speaker>> = const { RefCell::new(None) };
}

impl Speaker {
    fn of(context: AudioContext) -> Self {
        let output = context.create_gain();
        output.connect(&context.destination());
        Self { context, output }
    }

    fn sound(&self, &Note(hertz, after, lasts): &Note) {
        let (voice, envelope) = (self.context.create_oscillator(), self.context.create_gain());
        let start = self.context.current_time() + after;
        voice.set_wave("triangle");
        voice.frequency().set_value(hertz);
        envelope.gain().set_value_at(SILENCE, start);
        envelope.gain().ramp_to(LOUDNESS, start + ATTACK_SECONDS);
        envelope.gain().ramp_to(SILENCE, start + lasts);
        voice.connect(&envelope);
        envelope.connect(&self.output);
        voice.start(start);
        voice.stop(start + lasts);
    }
}

fn with_speaker<T>(act: impl FnOnce(&Speaker) -> T) -> Option<T> {
    SPEAKER.with_borrow_mut(|speaker| {
        if speaker.is_none() {
            *speaker = AudioContext::new().ok().map(Speaker::of);
        }
        speaker.as_ref().map(act)
    })
}

/// Call it during a click or a key press, which is when a browser lets sound start.
pub fn wake() {
    with_speaker(|speaker| _ = speaker.context.resume());
}

/// Plays `tune` if it is still `wanted` when the browser is ready. One that is held up is dropped, not played late.
pub fn play(tune: &'static [Note], wanted: impl Fn() -> bool + 'static) {
    let Some(context) = wanted().then(|| with_speaker(|speaker| speaker.context.clone())).flatten() else { return };
    let asked_at = local_now();
    spawn_local(async move {
        let in_time = context.state() == "running"
            || JsFuture::from(context.resume()).await.is_ok() && local_now() - asked_at <= limits::SOUND_LATE_MS;
        if in_time && wanted() {
            with_speaker(|speaker| tune.iter().for_each(|note| speaker.sound(note)));
        }
    });
}

/// Cuts off whatever is sounding.
pub fn hush() {
    SPEAKER.with_borrow_mut(|speaker| {
        *speaker = speaker.take().map(|Speaker { context, output }| {
            output.disconnect();
            Speaker::of(context)
        });
    });
}
