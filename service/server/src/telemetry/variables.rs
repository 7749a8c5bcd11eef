//! The `OTEL_*` variables that name the service and choose its sampler. The SDK reads them too, but puts the two
//! names in the wrong order, decodes nothing, and samples everything when it does not understand.

use opentelemetry::KeyValue;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::resource::TelemetryResourceDetector;
use opentelemetry_sdk::trace::{IdGenerator, RandomIdGenerator, Sampler};
use percent_encoding::percent_decode_str;

/// An empty variable counts as unset.
pub(super) fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?.to_string_lossy().trim().to_owned();
    if value.is_empty() { None } else { Some(value) }
}

/// What every span and metric says of this process. Of two values for a key, the later wins.
pub(super) fn resource() -> Resource {
    let defaults = [
        KeyValue::new("service.name", "rakip"),
        KeyValue::new("service.version", env!("CARGO_PKG_VERSION")),
        // Without an instance id, the counters of replicas would overwrite each other.
        KeyValue::new("service.instance.id", RandomIdGenerator::default().new_trace_id().to_string()),
    ];
    let mut resource = Resource::builder_empty()
        .with_detector(Box::new(TelemetryResourceDetector))
        .with_attributes(defaults)
        .with_attributes(given_attributes());
    if let Some(name) = variable("OTEL_SERVICE_NAME") {
        resource = resource.with_service_name(name);
    }
    resource.build()
}

fn given_attributes() -> Vec<KeyValue> {
    let list = variable("OTEL_RESOURCE_ATTRIBUTES").unwrap_or_default();
    let mut attributes = Vec::new();
    for entry in list.split(',').filter(|entry| !entry.trim().is_empty()) {
        match attribute(entry) {
            Some(attribute) => attributes.push(attribute),
            None => tracing::warn!(
                "OTEL_RESOURCE_ATTRIBUTES has an entry that is not KEY=VALUE in percent-encoded UTF-8, so it is left out"
            ),
        }
    }
    attributes
}

fn attribute(entry: &str) -> Option<KeyValue> {
    let (key, value) = entry.split_once('=')?;
    let key = percent_decode_str(key.trim()).decode_utf8().ok()?;
    let value = percent_decode_str(value.trim()).decode_utf8().ok()?;
    if key.is_empty() {
        return None;
    }
    Some(KeyValue::new(key.into_owned(), value.into_owned()))
}

/// Whoever sets a sampler wants fewer traces, so one that cannot be used starts none.
pub(super) fn sampler() -> Sampler {
    chosen_sampler().unwrap_or_else(|fault| {
        tracing::warn!("{fault}, so only calls that their caller has sampled are traced");
        Sampler::ParentBased(Box::new(Sampler::AlwaysOff))
    })
}

fn chosen_sampler() -> Result<Sampler, String> {
    let name =
        variable("OTEL_TRACES_SAMPLER").unwrap_or_else(|| "parentbased_always_on".into()).to_lowercase();
    let after_parent = name.strip_prefix("parentbased_");
    let sampler = match after_parent.unwrap_or(&name) {
        "always_on" => Sampler::AlwaysOn,
        "always_off" => Sampler::AlwaysOff,
        "traceidratio" => Sampler::TraceIdRatioBased(ratio()?),
        _ => return Err(format!("OTEL_TRACES_SAMPLER is {name:?}, which is not supported")),
    };
    Ok(if after_parent.is_some() { Sampler::ParentBased(Box::new(sampler)) } else { sampler })
}

fn ratio() -> Result<f64, String> {
    let Some(text) = variable("OTEL_TRACES_SAMPLER_ARG") else {
        tracing::warn!("OTEL_TRACES_SAMPLER_ARG is not set, so the ratio is OpenTelemetry's default of 1");
        return Ok(1.0);
    };
    match text.parse() {
        Ok(ratio) if (0.0..=1.0).contains(&ratio) => Ok(ratio),
        _ => Err(format!("OTEL_TRACES_SAMPLER_ARG is {text:?}, which is not a number from 0 to 1")),
    }
}
