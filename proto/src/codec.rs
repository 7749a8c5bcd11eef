//! The server's codec. tonic's own reports a malformed request as INTERNAL.

use std::marker::PhantomData;

use prost::Message;
use tonic::codec::{Codec, DecodeBuf, Decoder};
use tonic::{Code, Status};
use tonic_prost::ProstEncoder;
use tonic_types::{ErrorDetails, StatusExt};

#[derive(Default)]
pub(crate) struct RequestCodec<Response, Request>(PhantomData<(Response, Request)>);

impl<Response, Request> Codec for RequestCodec<Response, Request>
where
    Response: Message + 'static,
    Request: Message + Default + 'static,
{
    type Encode = Response;
    type Decode = Request;
    type Encoder = ProstEncoder<Response>;
    type Decoder = RequestDecoder<Request>;

    fn encoder(&mut self) -> Self::Encoder {
        ProstEncoder::default()
    }

    fn decoder(&mut self) -> Self::Decoder {
        RequestDecoder(PhantomData)
    }
}

pub(crate) struct RequestDecoder<Request>(PhantomData<Request>);

impl<Request: Message + Default> Decoder for RequestDecoder<Request> {
    type Item = Request;
    type Error = Status;

    fn decode(&mut self, bytes: &mut DecodeBuf<'_>) -> Result<Option<Request>, Status> {
        Request::decode(bytes).map(Some).map_err(|error| {
            let details = ErrorDetails::with_error_info("MALFORMED", crate::ERROR_DOMAIN, []);
            Status::with_error_details(Code::InvalidArgument, error.to_string(), details)
        })
    }
}
