//! Turns Tiled's JSON maps, tilesets and templates into the tree that the same file has as XML.

use serde_json::Value;

use super::element::Element;

pub fn root(value: &Value) -> Element {
    let name = match value["type"].as_str() {
        Some(name @ ("tileset" | "template")) => name,
        _ if value["layers"].is_array() => "map",
        _ => "tileset",
    };
    element(name, value)
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn element(name: &str, value: &Value) -> Element {
    let mut made = Element::new(name);
    for (key, field) in value.as_object().into_iter().flatten() {
        match field {
            Value::String(text) if key != "data" => made.set(key, text),
            Value::Number(number) => made.set(key, &number.to_string()),
            Value::Bool(flag) if key == "value" => made.set(key, &flag.to_string()),
            Value::Bool(flag) => made.set(key, if *flag { "1" } else { "0" }),
            _ => {}
        }
    }
    let children = &mut made.children;
    // A tileset has to come before whatever uses it.
    children.extend(items(&value["tilesets"]).map(|tileset| element("tileset", tileset)));
    for key in ["tileset", "object", "objectgroup", "text"] {
        children.extend(value[key].is_object().then(|| element(key, &value[key])));
    }
    children.extend(items(&value["layers"]).map(layer));
    children.extend(items(&value["objects"]).map(|object| element("object", object)));
    children.extend(items(&value["tiles"]).map(|tile| element("tile", tile)));
    children.extend(["point", "ellipse"].into_iter().filter(|&key| value[key] == true).map(Element::new));
    children.extend(["polygon", "polyline"].into_iter().filter_map(|key| points(key, &value[key])));
    if let Some(source) = value["image"].as_str() {
        let mut image = Element::new("image");
        image.set("source", source);
        children.push(image);
    }
    let properties = items(&value["properties"]).map(|property| element("property", property)).collect();
    children.push(Element { children: properties, ..Element::new("properties") });
    made
}

fn points(name: &str, list: &Value) -> Option<Element> {
    let pairs: Vec<_> =
        list.as_array()?.iter().map(|point| format!("{},{}", point["x"], point["y"])).collect();
    let mut made = Element::new(name);
    made.set("points", &pairs.join(" "));
    Some(made)
}

fn layer(value: &Value) -> Element {
    let name = value["type"].as_str().filter(|&name| name != "tilelayer").unwrap_or("layer");
    let mut made = element(name, value);
    // In XML a layer's `type` is its class.
    made.attributes.remove("type");
    if name == "layer" {
        let mut data = Element::new("data");
        data.set("encoding", value["encoding"].as_str().unwrap_or("csv"));
        data.set("compression", made.get("compression"));
        data.text = tiles(&value["data"]);
        let chunk = |chunk: &Value| Element { text: tiles(&chunk["data"]), ..element("chunk", chunk) };
        data.children = items(&value["chunks"]).map(chunk).collect();
        made.children.push(data);
    }
    made
}

fn tiles(data: &Value) -> String {
    match data {
        Value::String(encoded) => encoded.clone(),
        list => items(list).map(Value::to_string).collect::<Vec<_>>().join(","),
    }
}
